import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from autograder.model.errors import LabkitError
from autograder.model.lab import find_lab

_OPEN_A_WINDOW = "import tkinter; tkinter.Tk()"


@click.command("play")
@click.argument("name", metavar="LAB")
@click.option("--plus", is_flag=True, help="Play the version with the extensions.")
def command(name: str, plus: bool) -> None:
    """Run a lab's solution in a real window."""
    lab = find_lab(name)
    program = lab.solution.with_stem(f"{lab.name}_plus") if plus else lab.solution
    if not program.is_file():
        raise LabkitError(f"There is no {program}.")
    with tempfile.TemporaryDirectory() as empty:  # `python -c` imports from its folder
        opening = [sys.executable, "-c", _OPEN_A_WINDOW]
        trial = subprocess.run(opening, cwd=empty, capture_output=True, text=True)
    if trial.returncode:
        cause = trial.stderr.strip().splitlines()[-1]
        raise LabkitError(f"Playing needs Python's tkinter and a display. {cause}")
    # Saved games last between runs, and stay out of the lab's own folders.
    folder = Path(click.get_app_dir("labkit")) / "play" / lab.name
    folder.mkdir(parents=True, exist_ok=True)
    for file in (*lab.settings.given, *lab.settings.editable):
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(lab.folder / file, folder / file)
    shutil.copyfile(program, folder / program.name)
    raise SystemExit(subprocess.call([sys.executable, program.name], cwd=folder))
