"""The files that formgrader needs beside the gradebook."""

from collections.abc import Collection
from datetime import datetime
from pathlib import Path

from autograder.files.atomic import remove_folder, write_file
from autograder.gradebook.notebook import notebook_of
from autograder.model.envelope import STAMP, TIMESTAMP
from autograder.model.result import Result

_SOURCE_NOTE = """\
Formgrader lists a lab only if this folder exists. The lab itself is in labs/{lab} and
solutions/{lab}. Put nothing here: nbgrader hands out what it finds in source/.
"""


def list_lab(course: Path, lab: str) -> None:
    write_file(course / "source" / lab / "README.txt", _SOURCE_NOTE.format(lab=lab))


def show_work(
    course: Path, student: str, result: Result, picture: str, time: datetime | None
) -> None:
    folder = course / "autograded" / student / result.lab
    write_file(folder / f"{result.lab}.ipynb", notebook_of(result, picture))
    if time:
        write_file(folder / TIMESTAMP, f"{time:{STAMP}}")
    else:
        (folder / TIMESTAMP).unlink(missing_ok=True)


def show_only(course: Path, lab: str, students: Collection[str]) -> None:
    for folder in list(course.glob(f"autograded/*/{lab}")):
        if folder.parent.name not in students:
            remove_folder(folder)
