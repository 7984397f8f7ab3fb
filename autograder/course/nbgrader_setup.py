"""What a course's nbgrader_config.py runs: it keeps nbgrader's notebook tools off the labs.

Notebook assignments in the same course are left to nbgrader.
"""

import sys
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException

from autograder.course.course import load_course
from autograder.model.errors import LabkitError


def configure(config: Any, config_file: str) -> None:
    folder = Path(config_file).resolve().parent
    config.CourseDirectory.root = str(folder)
    for converter in ("Autograde", "GenerateAssignment", "GenerateSolution"):
        config[converter].exporter_class = NotebooksOnly
    try:
        course = load_course(folder)
    except LabkitError as error:  # raising it would make nbgrader drop the guards above
        print(error, file=sys.stderr)
        return
    config.CourseDirectory.course_id = course.id
    if course.exchange:
        config.Exchange.root = str(course.exchange)


def _is_lab(coursedir: Any, name: str) -> bool:
    return Path(coursedir.root, "labs", name, "lab.toml").is_file()


class NotebooksOnly(NotebookExporter):
    """A converter makes its exporter before it changes anything; its own hooks come too late."""

    def __init__(self, parent: Any, **options: Any) -> None:
        for name in (Path(folder).name for folder in parent.assignments):
            if _is_lab(parent.coursedir, name):
                advice = f"Use `labkit release {name}` and `labkit grade {name}`."
                parent.log.error("%s is a labkit lab, so nothing was changed. %s", name, advice)
                raise NbGraderException(advice)
        super().__init__(parent=parent, **options)  # type: ignore[no-untyped-call]
