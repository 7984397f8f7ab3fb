"""Starts a small working lab."""

import keyword
import re
import sys
from pathlib import Path
from string import Template

from autograder.authoring.build import TEMPLATES, build
from autograder.files.atomic import write_file
from autograder.model.errors import LabkitError
from autograder.model.lab import SCRIPTS, Lab, load_lab

_FILES = {
    "handout.md": "labs/$name/README.md",
    "lab.toml": "labs/$name/lab.toml",
    "checks.py": "labs/$name/test_$name.py",
    "solution.py": "solutions/$name/$name.py",
    "hidden.py": "solutions/$name/test_${name}_hidden.py",
    "pictures.py": "solutions/$name/pictures.py",
}
_TAKEN = {"graphics", "graphics_ext", "autograder", "checks", "pictures", "sample"}


def home_for(name: str, here: Path) -> Path:
    """Where a new lab goes: the nearest folder that has labs/ and solutions/, or else here."""
    if not re.fullmatch("[a-z][a-z0-9_]{0,39}", name):
        raise LabkitError("A lab's name is its file's too: use small letters, digits and _.")
    is_taken = name in _TAKEN | sys.stdlib_module_names or f"{name}.py" in SCRIPTS
    if is_taken or keyword.iskeyword(name):
        raise LabkitError(f"A file called {name}.py would get in Python's way. Pick another name.")
    homes = (each for each in (here, *here.parents) if (each / "labs").is_dir())
    root = next((each for each in homes if (each / "solutions").is_dir()), here)
    for folder in (root / "labs" / name, root / "solutions" / name):
        if folder.exists():
            raise LabkitError(f"{folder} already exists.")
    return root


def new_lab(name: str, here: Path) -> Lab:
    root = home_for(name, here)
    words = {"name": name, "title": name.replace("_", " ").title()}
    for template, target in _FILES.items():
        text = (TEMPLATES / f"{template}.txt").read_text("utf-8")
        write_file(root / Template(target).substitute(words), Template(text).substitute(words))
    lab = load_lab(root / "labs" / name)
    build(lab)
    return load_lab(lab.folder)
