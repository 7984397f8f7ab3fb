"""Makes formgrader's pages tell the truth about labs. templates/formgrader.js is the other half."""

import html
import json
from functools import cache, partial, partialmethod
from pathlib import Path
from typing import Any

from nbgrader.api import Assignment, Gradebook, SubmittedAssignment
from nbgrader.apps import api
from nbgrader.server_extensions.formgrader import apihandlers, base, handlers
from tornado.web import authenticated

from autograder.course import nbgrader_advice as advice
from autograder.course.course import load_course
from autograder.course.nbgrader_commands import Method, Refused, folder_of
from autograder.model.errors import LabkitError
from autograder.model.grade import WHOLE_LAB

_SCRIPT = Path(__file__).with_name("templates") / "formgrader.js"
_PAGES = (
    handlers.ManageAssignmentsHandler,
    handlers.ManageSubmissionsHandler,
    handlers.GradebookAssignmentsHandler,
    handlers.GradebookNotebooksHandler,
    handlers.GradebookNotebookSubmissionsHandler,
    handlers.SubmissionHandler,
    handlers.ManageStudentsHandler,
    handlers.ManageStudentsAssignmentsHandler,
    handlers.ManageStudentNotebookSubmissionsHandler,
)


@cache  # formgrader reads the course's settings again for every request
def install() -> None:
    api.capture_log = partial(_press_button, api.capture_log)
    api.NbGraderAPI.get_assignment = partialmethod(_describe, api.NbGraderAPI.get_assignment)
    assignment, student = apihandlers.AssignmentHandler, apihandlers.StudentHandler
    assignment.put = partialmethod(_save_assignment, assignment.put)
    student.put = partialmethod(_save_student, student.put)
    base.BaseHandler.on_finish = partialmethod(_forget_rows, base.BaseHandler.on_finish)
    for page in _PAGES:
        page.write = partialmethod(_write_page, page.write)


def _press_button(original: Method, app: Any) -> Any:
    """nbgrader turns any exception into a traceback. Of a refusal, keep only the message."""
    outcome = original(app)
    _, found, message = outcome.get("error", "").rpartition(f"{Refused.__module__}.Refused: ")
    return {"success": False, "log": message.strip()} if found else outcome


def _describe(formgrader: Any, original: Method, assignment_id: str, released: Any = None) -> Any:
    """A lab's row in the list. The gradebook's due date is only as new as the last grading."""
    row, lab = original(formgrader, assignment_id, released), assignment_id
    if not row or not advice.is_lab(folder_of(formgrader), lab):
        return row
    row["source_path"] = f"labs/{lab}"
    try:
        course = load_course(folder_of(formgrader))
    except LabkitError:  # the page shows it
        return row
    due = course.due.get(lab)
    row["duedate"] = due and due.isoformat()
    row["display_duedate"] = due and course.clock(due)
    row["duedate_notimezone"] = due and due.astimezone(course.zone).strftime("%Y-%m-%dT%H:%M")
    if due:
        row["duedate_timezone"] = due.astimezone(course.zone).strftime("%z")
    if not course.exchange:
        row["releaseable"] = False
        row["status"] = "released" if row["release_path"] else "draft"
    return row


@authenticated
def _save_assignment(handler: Any, original: Method, name: str) -> None:
    objection = advice.for_lab(folder_of(handler), name.strip(), advice.DUE_DATE)
    _save_unless(handler, objection, original, name)


@authenticated
def _save_student(handler: Any, original: Method, key: str) -> None:
    _save_unless(handler, advice.for_student(folder_of(handler), key.strip()), original, key)


def _save_unless(handler: Any, objection: str, original: Method, name: str) -> None:
    if objection:
        handler.set_status(409)
        handler.write({"message": objection})
    else:
        original(handler, name)


def _forget_rows(handler: Any, original: Method) -> None:
    """Formgrader keeps the rows that it has read, and would miss what labkit writes meanwhile."""
    book = handler.settings["nbgrader_gradebook"]
    if book:
        book.db.expire_all()
    original(handler)


def _write_page(handler: Any, original: Method, page: str) -> None:
    """Each of these handlers writes its whole page at once."""
    if handler.get_status() == 200 and advice.is_course(folder_of(handler)):
        facts = html.escape(json.dumps(_facts(handler)))
        page += f'<script data-course="{facts}">\n{_SCRIPT.read_text("utf-8")}</script>\n'
    original(handler, page)


def _facts(handler: Any) -> dict[str, Any]:
    """What the script needs to know of the course."""
    folder, mistake = folder_of(handler), ""
    try:
        load_course(folder)
    except LabkitError as error:
        mistake = str(error)
    labs = [path.parent.name for path in folder.glob("labs/*/lab.toml")]
    work = SubmittedAssignment
    with Gradebook(handler.db_url, handler.coursedir.course_id) as book:
        query = book.db.query(Assignment.name, work.student_id, work.late_submission_penalty)
        late = query.join(work).filter(Assignment.name.in_(labs), work.late_submission_penalty > 0)
        penalties = [list(row) for row in late]
    return {"labs": labs, "penalties": penalties, "mistake": mistake, "wholeLab": WHOLE_LAB}
