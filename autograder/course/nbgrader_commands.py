"""Makes each `nbgrader` command do the labkit thing for a lab, or stop and say what to use.

Formgrader's buttons run the same classes.
"""

import csv
from collections.abc import Callable
from functools import cache, partialmethod
from pathlib import Path
from typing import Any

from nbgrader.apps import dbapp
from nbgrader.apps.zipcollectapp import ZipCollectApp
from nbgrader.converters import BaseConverter, NbGraderException
from nbgrader.exchange import ExchangeError, default

from autograder.course import nbgrader_advice as advice
from autograder.course.collect import collect
from autograder.course.course import load_course
from autograder.model.errors import LabkitError

Method = Callable[..., Any]  # one of nbgrader's, as it was before it was wrapped
_INSTEAD_OF_CONVERTER = {
    "Autograde": advice.GRADE,
    "GenerateFeedback": advice.FEEDBACK,
    "GenerateSolution": advice.SOLUTION,
}


class Refused(NbGraderException, ExchangeError):  # type: ignore[misc]
    """Each command ends without a traceback on one of these two kinds."""


@cache  # formgrader reads the course's settings again for every request
def install() -> None:
    BaseConverter.init_notebooks = partialmethod(_find_notebooks, BaseConverter.init_notebooks)
    objections = {
        ZipCollectApp: _to_zip_collect,
        dbapp.DbAssignmentAddApp: _to_due_date,
        dbapp.DbAssignmentImportApp: _to_imported_due_dates,
        dbapp.DbAssignmentRemoveApp: _to_removing_lab,
        dbapp.DbStudentAddApp: _to_student,
        dbapp.DbStudentImportApp: _to_imported_students,
        dbapp.DbStudentRemoveApp: _to_removing_student,
    }
    for command, objection in objections.items():
        command.start = partialmethod(_start_unless, objection, command.start)


def folder_of(app: Any) -> Path:
    """The course of any of nbgrader's commands, converters or handlers."""
    return Path(app.coursedir.root)


class CollectByOwner(default.ExchangeCollect):  # type: ignore[misc]
    """nbgrader's own believes a false name, and would follow a link to the solution."""

    def start(self) -> None:
        lab = self.coursedir.assignment_id
        if not advice.is_lab(folder_of(self), lab):
            super().start()
            return
        try:
            for line in collect(load_course(folder_of(self)), lab):
                self.log.info("%s", line)
        except LabkitError as error:
            _refuse(self, str(error))


class ReleaseNotebooks(default.ExchangeReleaseAssignment):  # type: ignore[misc]
    """nbgrader's own would hand out an old copy of a lab, and no installer."""

    def start(self) -> None:
        _refuse_lab(self, advice.RELEASE)
        super().start()


class ReleaseNotebookFeedback(default.ExchangeReleaseFeedback):  # type: ignore[misc]
    def start(self) -> None:
        _refuse_lab(self, advice.FEEDBACK)
        super().start()


class ListAndKeepLabs(default.ExchangeList):  # type: ignore[misc]
    """Unrelease is `nbgrader list --remove`."""

    def init_dest(self) -> None:
        super().init_dest()
        if self.remove and not (self.inbound or self.cached):
            self.assignments: list[str] = _without_labs(self, self.assignments, advice.UNRELEASE)

    def start(self) -> Any:
        if self.remove and not (self.inbound or self.cached):
            _refuse_lab(self, advice.UNRELEASE)
        return super().start()


def _find_notebooks(converter: Any, original: Method) -> None:
    """Every converter starts here. Its own hooks come after it has deleted files."""
    instead = _INSTEAD_OF_CONVERTER.get(type(converter).__name__, advice.RELEASE)
    _refuse_lab(converter, instead)
    original(converter)
    found = converter.assignments
    converter.assignments = {
        path: found[path] for path in _without_labs(converter, list(found), instead)
    }


def _without_labs(app: Any, paths: list[str], instead: str) -> list[str]:
    """A pattern such as "*" finds labs among the notebook assignments."""
    for name in sorted({Path(path).name for path in paths}):
        if advice.is_lab(folder_of(app), name):
            app.log.warning("%s", advice.for_lab(folder_of(app), name, instead))
    return [path for path in paths if not advice.is_lab(folder_of(app), Path(path).name)]


def _refuse_lab(app: Any, instead: str) -> None:
    message = advice.for_lab(folder_of(app), app.coursedir.assignment_id, instead)
    if message:
        _refuse(app, message)


def _refuse(app: Any, message: str) -> None:
    app.log.error("%s", message)
    raise Refused(message)


def _start_unless(app: Any, objection: Callable[[Any], list[str]], original: Method) -> None:
    """`objection` gives a message for each thing to be changed, empty where that is allowed."""
    messages = [message for message in objection(app) if message]
    if messages:
        app.fail("Nothing was changed. %s", messages[0])
    original(app)


def _to_zip_collect(app: Any) -> list[str]:
    return [advice.for_lab(folder_of(app), app.coursedir.assignment_id, advice.DOWNLOAD)]


def _to_due_date(app: Any) -> list[str]:
    return [advice.for_lab(folder_of(app), name, advice.DUE_DATE) for name in app.extra_args]


def _to_imported_due_dates(app: Any) -> list[str]:
    names = [row["name"] for row in _imported_rows(app) if row.get("name")]
    return [advice.for_lab(folder_of(app), name, advice.DUE_DATE) for name in names]


def _to_removing_lab(app: Any) -> list[str]:
    return [advice.for_lab(folder_of(app), name, advice.REMOVE) for name in app.extra_args]


def _to_student(app: Any) -> list[str]:
    columns = ("first_name", "last_name", "email", "lms_user_id")
    details = {column: getattr(app, column) for column in columns}
    return [advice.for_student(folder_of(app), key, details) for key in app.extra_args]


def _to_imported_students(app: Any) -> list[str]:
    rows = [row for row in _imported_rows(app) if row.get("id")]
    return [advice.for_student(folder_of(app), row["id"], row) for row in rows]


def _to_removing_student(app: Any) -> list[str]:
    return [advice.for_removal(folder_of(app), key) for key in app.extra_args]


def _imported_rows(app: Any) -> list[dict[str, str]]:
    """Read as nbgrader reads them. It reports a missing file itself."""
    if len(app.extra_args) != 1 or not Path(app.extra_args[0]).is_file():
        return []
    with open(app.extra_args[0]) as file:
        reader = csv.DictReader(file)
        reader.fieldnames = [heading.strip() for heading in reader.fieldnames or []]
        return list(reader)
