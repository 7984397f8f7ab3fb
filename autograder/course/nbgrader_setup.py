"""What a course's nbgrader_config.py runs: it keeps nbgrader's notebook tools off the labs.

Notebook assignments in the same course are left to nbgrader.
"""

import os
import sys
import sysconfig
from pathlib import Path
from typing import Any

from nbconvert.exporters import NotebookExporter
from nbgrader.converters import NbGraderException
from nbgrader.exchange.default import ExchangeCollect

from autograder.course.collect import collect
from autograder.course.course import load_course
from autograder.course.nbgrader_export import FreshExport
from autograder.model.errors import LabkitError


def configure(config: Any, config_file: str) -> None:
    folder = Path(config_file).resolve().parent
    config.CourseDirectory.root = str(folder)
    for converter in ("Autograde", "GenerateAssignment", "GenerateSolution"):
        config[converter].exporter_class = NotebooksOnly
    config.ExchangeFactory.collect = CollectByOwner
    config.ExportApp.plugin_class = FreshExport
    # To make a new gradebook, nbgrader runs alembic by name.
    scripts, path = sysconfig.get_path("scripts"), os.get_exec_path()
    if scripts not in path:
        os.environ["PATH"] = os.pathsep.join([*path, scripts])
    try:
        course = load_course(folder)
    except LabkitError as error:  # raising it would make nbgrader drop the guards above
        print(error, file=sys.stderr)
        return
    config.CourseDirectory.course_id = course.id
    if course.exchange:
        config.Exchange.root = str(course.exchange.parent)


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


class CollectByOwner(ExchangeCollect):  # type: ignore[misc]
    """nbgrader's own believes a false name, and would follow a link to the solution."""

    def start(self) -> None:
        lab = self.coursedir.assignment_id
        if not _is_lab(self.coursedir, lab):
            super().start()
            return
        try:
            course = load_course(Path(self.coursedir.root))
            for line in collect(course, lab):
                self.log.info("%s", line)
        except LabkitError as error:
            self.fail(str(error))
