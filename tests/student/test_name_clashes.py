"""A student's files that are named like modules of Python's, or of labkit's libraries."""

import os
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest

from autograder.model.lab import load_lab
from autograder.release import pack
from autograder.student.name_clashes import clash_notes
from tests.frogs import SOLUTION, grade, student_folder, write_lab

# What courses handed out before check.py looked after sys.path itself.
OLD_SCRIPT = "from autograder.student.{0} import {0}_beside\n{0}_beside(__file__)\n"
# Python itself imports these for any `python -m`, before labkit has a say.
FOR_RUNPY = {
    "collections", "contextlib", "functools", "importlib", "keyword", "operator", "pkgutil",
    "reprlib", "runpy", "types", "warnings", "weakref", "_weakrefset",
}  # fmt: skip
LIKE_AN_EDITOR = """
import os, sys
folder = sys.argv[1]
sys.path.insert(0, folder)
import random
for name in ("check.py", "handin.py", "check.py"):
    script = os.path.join(folder, name)
    if folder not in sys.path:
        sys.path.insert(0, folder)
    exec(open(script).read(), {"__name__": "__main__", "__file__": script})
import helper
"""


def python(*arguments, cwd, **environment):
    command, environment = [sys.executable, *arguments], {**os.environ, **environment}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def crowded(tmp_path):
    """Finished work, among files of every module's name. Each leaves a trace if it is run."""
    folder = student_folder(tmp_path, SOLUTION)
    names = {*sys.stdlib_module_names, *metadata.packages_distributions(), "org"}
    names |= {"checks", "conftest", "__init__"}
    names -= {"autograder", "graphics", "graphics_ext"}
    for name in filter(str.isidentifier, names):
        (folder / f"{name}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'a').write(__name__)")
    yield folder
    assert not (tmp_path / "ran").exists(), (tmp_path / "ran").read_text()


def test_no_script_runs_a_students_file(crowded):
    (crowded / "old.py").write_text(OLD_SCRIPT.format("check"))
    said = python("old.py", cwd=crowded)
    assert "40/40" in said and "Rename your file `random.py`" in said
    (crowded / "autograder.py").write_text("raise SystemExit(1)")
    assert "40/40" in python("handin.py", cwd=crowded)
    shutil.copy(Path(pack.__file__).with_name("templates") / "install.py", crowded)
    (crowded / "kit").mkdir()
    (crowded / "kit/graphics_labkit_student-0-py3-none-any.whl").touch()
    assert "instructor's labkit" in python("install.py", cwd=crowded)


def test_nor_does_the_command_or_a_process_that_it_starts(crowded):
    for name in FOR_RUNPY | {"encodings", "_distutils_hack"}:  # these two, for any Python
        (crowded / f"{name}.py").unlink(missing_ok=True)
    said = python("-m", "autograder", "check", cwd=crowded, PYTHONPATH=str(crowded))
    assert "40/40" in said
    (crowded / "lab.toml").unlink()
    (crowded / "skeleton.txt").unlink()
    assert "Usage" in python("-m", "autograder", "--help", cwd=crowded)


def test_an_editors_python_runs_one_old_script_after_another_and_keeps_its_shell(tmp_path):
    folder = student_folder(tmp_path, SOLUTION)
    for name in ("check", "handin"):
        (folder / f"{name}.py").write_text(OLD_SCRIPT.format(name))
    for name in ("random", "secrets", "helper"):
        (folder / f"{name}.py").write_text(f"print('ran {name}')")
    said = python("-c", LIKE_AN_EDITOR, folder, cwd=tmp_path)
    assert said.count("40/40") == 3
    assert [line for line in said.splitlines() if line.startswith("ran ")] == [
        "ran random",  # by the student's own earlier run
        "ran helper",
    ]


def test_only_what_breaks_the_program_is_named(tmp_path):
    own = "import helper\nfrom numbers import is_even\nimport queue\nqueue.Line()\n"
    folder = student_folder(tmp_path, own + SOLUTION)
    files = {
        "helper.py": "import csv\ncsv.reader",
        "numbers.py": "def is_even(n): pass",
        "queue.py": "class Line: pass",
        "random.py": "import random\nprint(random.randint(1, 6))",
        "graphics.py": "import tkinter\nclass GraphWin: pass",
        "enum/__init__.py": "",  # tkinter imports it
        "csv.py": "def (",
        "time.py": "",  # built in
        "select.py": "",
        "re/notes.txt": "",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    assert [note.split("`")[1] for note in clash_notes(load_lab(folder))] == [
        "csv.py", "enum", "random.py",
    ]  # fmt: skip
    (folder / "graphics.py").write_text("from graphics import *\nwindow = GraphWin()")
    assert "`graphics.py`" in " ".join(clash_notes(load_lab(folder)))


def test_grading_uses_a_module_that_is_meant_and_ignores_a_practice_file():
    source = "import string\nfrom numbers import one\nassert string.NAME and one\n"
    source += "from PIL import Image\nImage.new\n"  # as the screen does for a picture
    files = {"numbers.py": b"one = 1", "string.py": b"NAME = 'a'"}
    files |= dict.fromkeys(["random.py", "logging.py", "tempfile.py"], b"raise SystemError")
    assert grade(source + SOLUTION, files, replay=False).score == 40


def test_checks_import_their_own_helpers_and_leave_a_virtual_environment_alone(
    tmp_path, monkeypatch
):
    checks = "import aid\n@step('f', points=1)\ndef test_f(student, request):\n"
    checks += "    assert not request.config.pluginmanager.has_plugin('timeout')\n"
    lab = write_lab(tmp_path, checks)
    (lab.folder / "aid.py").touch()
    library = type(sys)("library")
    library.__file__ = str(lab.folder / ".venv/Lib/site-packages/library.py")
    monkeypatch.setitem(sys.modules, "library", library)
    monkeypatch.setenv("PYTEST_TIMEOUT", "0.001")
    assert grade(lab.solution.read_text(), lab=lab).score == 1
    assert "library" in sys.modules and "aid" not in sys.modules
