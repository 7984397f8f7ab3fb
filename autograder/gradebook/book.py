"""One lab's part of nbgrader's gradebook. Importing this imports nbgrader, which is slow.

The lab is an assignment with one notebook, and each step is a cell with a grade and a comment.
One more cell, which formgrader does not show, says which work each mark was given for.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime, timezone
from pathlib import Path
from typing import Any

import msgspec
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from msgspec.structs import replace
from nbgrader import api
from nbgrader.dbutil import ALEMBIC_DIR
from sqlalchemy import URL, create_engine, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session, selectinload

from autograder.gradebook.notebook import cell_id, step_of
from autograder.gradebook.rows import Row, Scores, StoredMark
from autograder.model.errors import LabkitError
from autograder.model.grade import WHOLE_LAB, ManualMark, Student

_NOTES = "labkit-notes"


class _Notes(msgspec.Struct):
    """What formgrader showed after labkit's last run."""

    format: int = 1
    versions: dict[str, str] = {}  # by student
    automatic: dict[str, dict[str, float | None]] = {}  # by student and step
    marks: list[StoredMark] = []
    parked: list[StoredMark] = []  # for work that is withdrawn, and may come back
    taken: dict[str, str] = {}  # see MarkingState
    revision: int = 1  # goes up whenever the marks have changed


@contextmanager
def open_book(path: Path, course_id: str, lab: str) -> Iterator["Book"]:
    """Nobody else can write until this is saved, so a mark made meanwhile is never overwritten."""
    engine = create_engine(URL.create("sqlite", database=str(path), query={"timeout": "30"}))
    # Read now: opening and closing the file later would release this process's lock on it.
    original = path.read_bytes() if path.exists() else b""
    try:
        with Session(engine, autoflush=False) as session:
            session.execute(text("BEGIN IMMEDIATE"))
            # nbgrader would run `alembic` from the PATH, and leave half a file where that fails.
            versions = MigrationContext.configure(session.connection())
            if not versions.get_current_revision():
                api.Base.metadata.create_all(session.connection())
                versions.stamp(ScriptDirectory(ALEMBIC_DIR), "head")
            yield Book(session, course_id, lab, original)
            session.commit()
    except DBAPIError as problem:
        raise LabkitError(f"I could not use {path}: {problem.orig}.") from None
    finally:
        engine.dispose()


class Book:
    def __init__(self, session: Any, course_id: str, lab: str, original: bytes) -> None:
        self._session, self.original = session, original
        self._found(api.Course, id=course_id)
        self._assignment = session.query(api.Assignment).filter_by(name=lab).one_or_none()
        self._assignment = self._assignment or self._found(
            api.Assignment, name=lab, course_id=course_id
        )
        self._notebook = self._found(api.Notebook, name=lab, assignment=self._assignment)
        self._notes = self._found(
            api.SourceCell, name=_NOTES, notebook=self._notebook, cell_type="code"
        )
        self._earlier = msgspec.json.decode(self._notes.source or "{}", type=_Notes)
        self.revision = self._earlier.revision if self._notebook.grade_cells else 0
        self.taken = dict(self._earlier.taken)
        parts = api.SubmittedNotebook
        query = session.query(parts).filter_by(notebook_id=self._notebook.id)
        query = query.options(*map(selectinload, (parts.assignment, parts.grades, parts.comments)))
        self._work = {work.assignment.student_id: work for work in query}

    def scores(self) -> dict[str, Scores]:
        scores = {}
        for student, work in self._work.items():
            steps = {}
            for grade in work.grades:
                score = grade.auto_score if grade.manual_score is None else grade.manual_score
                steps[step_of(grade.cell.name)] = (
                    None if score is None else score + (grade.extra_credit or 0)
                )
            scores[student] = Scores(steps, work.late_submission_penalty or 0)
        return scores

    def marks(self, version_at: Callable[[str, datetime | None], str]) -> list[StoredMark]:
        """`version_at` gives the version for a student and a time, if the notes do not have it."""
        notes = self._earlier
        earlier = {(mark.student, mark.step): mark for mark in notes.marks}
        marks = []
        for student, work in self._work.items():
            time = work.assignment.timestamp and work.assignment.timestamp.replace(
                tzinfo=timezone.utc
            )
            shown = notes.versions.get(student) or version_at(student, time)
            comments = {
                step_of(row.cell.name): (row.manual_comment or "").strip() for row in work.comments
            }
            for grade in work.grades:
                step = step_of(grade.cell.name)
                mark = ManualMark(
                    grade.manual_score, grade.extra_credit or 0, comments.get(step, "")
                )
                if mark == ManualMark():
                    continue
                automatic = notes.automatic.get(student, {}).get(step, grade.auto_score)
                is_flagged = grade.needs_manual_grade and mark.has_points
                now = StoredMark(
                    student, step, mark, shown, automatic, grade.cell.max_score, is_flagged
                )
                if list(notes.versions.values()).count(shown) > 1:
                    now = replace(now, is_for_a_team=True)
                before = earlier.get((student, step))
                if before and before.mark.score == mark.score:  # nbgrader has no column for these
                    now = replace(now, mark=replace(mark, ticks=before.mark.ticks))
                    now = replace(now, token=before.token if now.mark == before.mark else "")
                if before and not _was_saved_again(before, now):
                    now = replace(now, version=before.version, automatic=before.automatic)
                elif is_flagged:
                    now = replace(now, automatic=None)
                marks.append(now)
        return marks + notes.parked

    def write(
        self,
        students: Sequence[Student],
        points: Mapping[str, float],
        due: datetime | None,
        rows: Sequence[Row],
        parked: Sequence[StoredMark],
        id_today: Callable[[str], str],
    ) -> None:
        """Make the lab's part exactly this. `id_today` gives the roster's id for an older one."""
        self._assignment.duedate = _naive(due)
        enrolled = {row.id: row for row in self._session.query(api.Student)}
        for student in students:
            if student.id not in enrolled:
                enrolled[student.id] = self._added(api.Student(id=student.id))
            _describe(enrolled[student.id], student)
        self._set_steps({**points, WHOLE_LAB: 0.0})
        notes = _Notes(parked=list(parked), taken=self.taken)
        for row in rows:
            owner = row.grade.student.id
            self._set_row(enrolled[owner], row)
            notes.versions[owner] = row.version
            notes.automatic[owner] = {step.name: step.automatic for step in row.grade.steps}
            notes.marks += row.marks.values()
        given = [
            {(one.version, one.step, one.mark) for one in part.marks}
            for part in (notes, self._earlier)
        ]
        if given[0] != given[1] or not self.revision:
            self.revision += 1
        notes.revision = self.revision
        self._notes.source = msgspec.json.encode(notes).decode()
        gone = self._work.keys() - notes.versions.keys()
        for work in map(self._work.pop, gone):
            for part in (*work.grades, *work.comments, work, work.assignment):
                self._session.delete(part)
        self._session.flush()
        # Or `nbgrader export` would list someone who does not exist, with a zero.
        for stray in enrolled.keys() - {student.id for student in students}:
            self._session.expire(enrolled[stray])
            if (stray in gone or id_today(stray) != stray) and not enrolled[stray].submissions:
                self._session.delete(enrolled[stray])

    def _set_steps(self, points: Mapping[str, float]) -> None:
        for work in self._work.values():
            for rows in (work.grades, work.comments):
                for row in [row for row in rows if step_of(row.cell.name) not in points]:
                    rows.remove(row)
                    self._session.delete(row)
        for cell in (*self._notebook.grade_cells, *self._notebook.solution_cells):
            if step_of(cell.name) not in points:
                self._session.delete(cell)
        self._session.flush()
        self._session.expire(self._notebook)
        cells = {step_of(cell.name): cell for cell in self._notebook.grade_cells}
        for name, most in points.items():
            if name in cells:
                cells[name].max_score = most
            else:
                where = {"name": cell_id(name), "notebook": self._notebook}
                self._added(api.GradeCell(max_score=most, cell_type="code", **where))
                self._added(api.SolutionCell(**where))

    def _set_row(self, student: Any, row: Row) -> None:
        if student.id not in self._work:
            mine = self._added(
                api.SubmittedAssignment(assignment=self._assignment, student=student)
            )
            new = api.SubmittedNotebook(assignment=mine, notebook=self._notebook)
            self._work[student.id] = self._added(new)
        work, deadline, due = self._work[student.id], _naive(row.deadline), self._assignment.duedate
        work.assignment.timestamp = _naive(row.time)
        work.assignment.extension = deadline - due if deadline != due else None
        work.late_submission_penalty = row.grade.penalty
        # nbgrader gives a cell no rows for work that was recorded before it.
        for cell in set(self._notebook.grade_cells) - {grade.cell for grade in work.grades}:
            self._added(api.Grade(cell=cell, notebook=work))
        for cell in set(self._notebook.solution_cells) - {one.cell for one in work.comments}:
            self._added(api.Comment(cell=cell, notebook=work))
        automatic = {step.name: step.automatic for step in row.grade.steps} | {WHOLE_LAB: 0.0}
        for grade in work.grades:
            step = step_of(grade.cell.name)
            stored, shared = row.marks.get(step), row.shared.get(step)
            own, score = stored.mark if stored else ManualMark(), automatic[step]
            if shared and not own.has_points:  # a teammate's mark shows as the automatic score
                score = score if shared.score is None else shared.score
                score = None if score is None else score + shared.extra
            grade.auto_score, grade.manual_score = score, own.score
            grade.extra_credit = own.extra or None
            is_unscored = score is None and own.score is None
            grade.needs_manual_grade = is_unscored or bool(stored and stored.is_flagged)
        for comment in work.comments:
            stored = row.marks.get(step_of(comment.cell.name))
            comment.manual_comment = (stored.mark.comment or None) if stored else None

    def _found(self, table: Any, **columns: Any) -> Any:
        """The row with these values, which is added if there is none."""
        row = self._session.query(table).filter_by(**columns).first()
        if row is None:
            row = self._added(table(**columns))
            self._session.flush()
        return row

    def _added(self, row: Any) -> Any:
        self._session.add(row)
        return row


def _was_saved_again(before: StoredMark, now: StoredMark) -> bool:
    """If so, it is for the work that the person was shown. Saving in formgrader clears the flag."""
    if (now.mark.score, now.mark.extra) != (before.mark.score, before.mark.extra):
        return True
    return not now.is_flagged and (before.is_flagged or now.mark != before.mark)


def _describe(row: Any, student: Student) -> None:
    first, last = student.first_name, student.last_name
    if not (first or last) and "," in student.name:
        last, _, first = student.name.partition(",")
    elif not (first or last):
        first, _, last = student.name.rpartition(" ")
    row.first_name = _inert(first) or row.first_name
    row.last_name = _inert(last) or row.last_name
    row.email = _inert(student.email) or row.email
    row.lms_user_id = student.lms_id or row.lms_user_id


def _naive(moment: datetime | None) -> Any:
    return moment and moment.astimezone(timezone.utc).replace(tzinfo=None)


def _inert(name: str) -> str:
    """Formgrader puts a name into its page, and `nbgrader export` into a cell, just as it is."""
    kept = " ".join(re.sub(r'[<>&",;=\x00-\x1f\x7f-\x9f]', " ", name).split())
    return kept.lstrip("+-@ ")[:128]
