"""One lab's part of nbgrader's gradebook. Importing this imports nbgrader, which is slow.

The lab is an assignment with one notebook, and each step is a cell with a grade and a comment.
labkit writes the automatic scores and the penalty. The manual ones are the instructor's.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from nbgrader import api
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import URL, create_engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import selectinload

from autograder.course.course import Course
from autograder.course.marks import WHOLE_LAB, Marks, StepMarks
from autograder.course.roster import Student
from autograder.model.errors import LabkitError
from autograder.report.files import write_file
from autograder.report.summary import StepScore
from autograder.report.text import points


@contextmanager
def open_lab(course: Course, lab: str) -> Iterator["LabBook"]:
    """Everything done with it is saved together, or not at all."""
    url = URL.create("sqlite", database=str(course.gradebook), query={"timeout": "30"})
    try:
        _create(url)
        with api.Gradebook(url, course.id) as gradebook:
            session = gradebook.db()
            session.autoflush = False
            yield LabBook(course, lab, session)
            session.commit()
    except DBAPIError as problem:
        raise LabkitError(f"I could not use {course.gradebook}: {problem.orig}.") from None


def _create(url: URL) -> None:
    """nbgrader would run `alembic` from the PATH, and leave half a file where that fails."""
    engine = create_engine(url)
    try:
        with engine.begin() as connection:
            versions = MigrationContext.configure(connection)
            if not versions.get_current_revision():
                api.Base.metadata.create_all(connection)
                versions.stamp(ScriptDirectory(ALEMBIC_DIR), "head")
    finally:
        engine.dispose()


class LabBook:
    def __init__(self, course: Course, lab: str, session: Any) -> None:
        self._course, self._lab, self._session = course, lab, session
        self.notices: list[str] = []  # for the instructor
        self._backup: Path | None = None
        self._original = course.gradebook.read_bytes()
        found = session.query(api.Assignment).filter_by(name=lab).one_or_none()
        self._assignment = found or self._added(api.Assignment(lab, course_id=course.id))
        self._assignment.duedate = _naive(course.due.get(lab))
        named = [each for each in self._assignment.notebooks if each.name == lab]
        self._notebook = (
            named[0] if named else self._added(api.Notebook(name=lab, assignment=self._assignment))
        )
        session.flush()
        self._students = {each.id: each for each in session.query(api.Student)}
        parts = api.SubmittedNotebook
        query = session.query(parts).filter_by(notebook_id=self._notebook.id)
        query = query.options(*map(selectinload, (parts.assignment, parts.grades, parts.comments)))
        self._work = {each.assignment.student_id: each for each in query}

    @property
    def students(self) -> list[str]:
        """Those whose work is recorded."""
        return list(self._work)

    def record_id(self, student: str) -> str:
        return str(self._work[student].id)

    def marks(self, student: str) -> Marks:
        work = self._work[student]
        comments = {each.cell.name: (each.manual_comment or "").strip() for each in work.comments}
        steps = {
            each.cell.name: StepMarks(
                each.auto_score,
                each.manual_score,
                each.extra_credit or 0,
                comments.get(each.cell.name, ""),
                each.needs_manual_grade,
            )
            for each in work.grades
        }
        return Marks(steps, work.late_submission_penalty or 0)

    def enrol(self, student: Student) -> None:
        if student.id not in self._students:
            self._students[student.id] = self._added(api.Student(id=student.id))
        row = self._students[student.id]
        first, last = student.first_name, student.last_name
        if not (first or last) and "," in student.name:
            last, _, first = student.name.partition(",")
        elif not (first or last):
            first, _, last = student.name.rpartition(" ")
        row.first_name, row.last_name = (
            _inert(first) or row.first_name,
            _inert(last) or row.last_name,
        )
        row.email = _inert(student.email) or row.email
        row.lms_user_id = student.lms_id or row.lms_user_id

    def set_steps(self, steps: Sequence[StepScore]) -> None:
        wanted = {step.name: step.max_score for step in steps} | {WHOLE_LAB: 0.0}
        for cell in list(self._notebook.grade_cells):
            if cell.name not in wanted:
                self._remove_step(cell.name)
            elif cell.max_score != wanted[cell.name]:
                self._reweigh(cell, wanted[cell.name])
        present = {cell.name for cell in self._notebook.grade_cells}
        for name in (name for name in wanted if name not in present):
            where = {"name": name, "notebook": self._notebook}
            self._added(api.GradeCell(max_score=wanted[name], cell_type="code", **where))
            self._added(api.SolutionCell(**where))

    def set_scores(self, student: str, steps: Sequence[StepScore], time: datetime | None) -> None:
        if student not in self._work:
            owner = self._students[student]
            mine = api.SubmittedAssignment(assignment=self._assignment, student=owner)
            self._work[student] = self._added(
                api.SubmittedNotebook(
                    id=api.new_uuid(), assignment=self._added(mine), notebook=self._notebook
                )
            )
        work = self._work[student]
        is_new_work = work.assignment.timestamp != _naive(time)
        work.assignment.timestamp = _naive(time)
        deadline, due = _naive(self._course.deadline(self._lab, student)), self._assignment.duedate
        work.assignment.extension = deadline - due if deadline != due else None
        # nbgrader gives a cell no rows for work that was recorded before it.
        for cell in set(self._notebook.grade_cells) - {each.cell for each in work.grades}:
            self._added(api.Grade(cell=cell, notebook=work, needs_manual_grade=False))
        for cell in set(self._notebook.solution_cells) - {each.cell for each in work.comments}:
            self._added(api.Comment(cell=cell, notebook=work))
        scores = {step.name: step.score for step in steps} | {WHOLE_LAB: 0.0}
        for grade in work.grades:
            score = scores[grade.cell.name]
            if grade.manual_score is None:
                grade.needs_manual_grade = score is None
            elif is_new_work or score != grade.auto_score:
                grade.needs_manual_grade = True
            grade.auto_score = score

    def set_penalty(self, student: str, penalty: float) -> None:
        self._work[student].late_submission_penalty = penalty

    def rename(self, moves: Mapping[str, str]) -> None:
        """Give each record, with its manual marks, to another id."""
        moving = {new: self._work.pop(old) for old, new in moves.items()}
        for new in moving.keys() & self._work.keys():
            self.remove(new)
        for work in moving.values():
            work.assignment.student = None  # first, since two may be changing places
        self._session.flush()
        for new, work in moving.items():
            work.assignment.student = self._students[new]
        self._work |= moving
        for old in moves:
            self._forget_if_idle(old)

    def forget_idle_aliases(self) -> None:
        for student in [each for each in self._students if self._course.student_id(each) != each]:
            self._forget_if_idle(student)

    def remove(self, student: str) -> None:
        if any(step.is_manual for step in self.marks(student).steps.values()):
            self._warn_of_loss(f"The work of {student} has gone, and its manual marks with it.")
        work = self._work.pop(student)
        for row in (*work.grades, *work.comments, work, work.assignment):
            self._session.delete(row)
        self._forget_if_idle(student)

    def _forget_if_idle(self, student: str) -> None:
        """Or `nbgrader export` would list someone who does not exist, with a zero."""
        self._session.flush()
        self._session.expire(row := self._students[student])
        listed = self._course.roster.find(student)
        if not row.submissions and not (listed and listed.id == student):
            self._session.delete(self._students.pop(student))

    def _remove_step(self, name: str) -> None:
        steps = {student: self.marks(student).steps.get(name) for student in self._work}
        if marked := [student for student, step in steps.items() if step and step.is_manual]:
            who = ", ".join(sorted(marked))
            self._warn_of_loss(f"The step {name} has gone, and its manual marks for {who}.")
        for rows in (rows for work in self._work.values() for rows in (work.grades, work.comments)):
            for row in [row for row in rows if row.cell.name == name]:
                rows.remove(row)
                self._session.delete(row)
        for cell in (*self._notebook.grade_cells, *self._notebook.solution_cells):
            if cell.name == name:
                self._session.delete(cell)
        self._session.flush()
        self._session.expire(self._notebook)

    def _reweigh(self, cell: Any, most: float) -> None:
        """A manual mark keeps its share of the step."""
        for student, work in self._work.items():
            for grade in work.grades:
                if grade.cell is cell and grade.manual_score and cell.max_score:
                    old = f"{points(grade.manual_score)} of {points(cell.max_score)}"
                    grade.manual_score = round(grade.manual_score * most / cell.max_score, 2)
                    new = f"{points(grade.manual_score)} of {points(most)}"
                    self.notices.append(f"Your mark for {student} in {cell.name}, {old}, is {new}.")
        cell.max_score = most

    def _warn_of_loss(self, what: str) -> None:
        if not self._backup:
            stamp = f"{datetime.now(self._course.zone):%Y%m%d-%H%M%S-%f}"
            self._backup = self._course.folder / f"gradebook-{stamp}.db"
            write_file(self._backup, self._original)
        self.notices.append(f"{what} The gradebook as it was is in {self._backup.name}.")

    def _added(self, row: Any) -> Any:
        self._session.add(row)
        return row


def _naive(moment: datetime | None) -> Any:
    return moment and moment.astimezone(timezone.utc).replace(tzinfo=None)


def _inert(name: str) -> str:
    """Formgrader puts a name into its page, and `nbgrader export` into a cell, just as it is."""
    kept = " ".join(re.sub(r'[<>&",;=\x00-\x1f\x7f-\x9f]', " ", name).split())
    return kept.lstrip("+-@ ")[:128]
