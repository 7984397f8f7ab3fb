"""Takes the rows of files of marks into the gradebook. A row in any doubt is listed instead."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from autograder.course.course import Course
from autograder.course.marks import MarkingState
from autograder.files.digests import digest
from autograder.gradebook.rows import StoredMark, is_same_work
from autograder.marking.rows import Refusal, Row, RowReader
from autograder.marking.sheets import Entry
from autograder.marking.tasks import mark_token, points_of
from autograder.model.grade import WHOLE_LAB, ManualMark
from autograder.report.text import points

_CORRECTED = ""  # in `taken`, for a mark that a later one has replaced


class Intake:
    """Call `apply` with the gradebook's marks, and then read what happened."""

    def __init__(self, course: Course, entries: Sequence[Entry], overwrite: bool) -> None:
        self._course, self._entries, self._overwrite = course, entries, overwrite
        self.applied = self.unchanged = 0
        self.refused: list[str] = []
        self.notes: list[str] = []

    def apply(self, state: MarkingState) -> None:
        reader = RowReader(self._course, state)
        groups: dict[tuple[str, str], list[Row]] = defaultdict(list)
        for entry in self._entries:
            try:
                row = reader.read(entry)
                groups[row.student, row.step.name].append(row)
            except Refusal as reason:
                self.refused.append(f"{entry.place}: {reason}")
        self.notes = list(dict.fromkeys(reader.notes))
        for (student, step), rows in groups.items():
            # An assistant who saved twice may have sent both files.
            corrected = {token for row in rows for token in row.entry.history}
            rows = [row for row in rows if row.token not in corrected and self._is_new(row, state)]
            try:
                if rows and self._take(rows, state):
                    self.applied += 1
                else:
                    self.unchanged += 1
            except Refusal as reason:
                self.refused.append(f"{state.placements[student].student}, {step}: {reason}")
            else:
                state.taken.update({row.token: _comment_digest(row) for row in rows if row.token})
                state.taken.update(dict.fromkeys(corrected, _CORRECTED))

    def _is_new(self, row: Row, state: MarkingState) -> bool:
        """A row counts once. Taking it in again would undo whatever was changed since."""
        return self._overwrite or state.taken.get(row.token) not in (
            _CORRECTED,
            _comment_digest(row),
        )

    def _take(self, rows: list[Row], state: MarkingState) -> bool:
        """Store the mark of one student's step, and say whether that changed anything."""
        scored = [row for row in rows if row.points is not None]
        if len({row.points for row in scored}) > 1:
            marks = " and ".join(f"{row.entry.mark} ({row.entry.place})" for row in scored)
            raise Refusal(f"the marks {marks} disagree.")
        row = (scored or rows)[0]
        marks_now, counts = state.marks[row.student], state.placements[row.student].counts
        assert counts
        stored = marks_now.get(row.step.name)
        is_stale = stored is not None and not is_same_work(stored.version, counts.version)
        mark = self._merged(stored, is_stale, row, rows)
        if mark == (stored.mark if stored else ManualMark()) and not (is_stale and scored):
            return False
        if not mark.has_points and not mark.comment:
            del marks_now[row.step.name]
        elif stored and mark.has_points and not scored:  # the points stay tied to their own work
            marks_now[row.step.name] = replace(stored, mark=mark, token="")
        else:
            automatic = row.step.score if row.step.is_scored else None
            facts = counts.version, automatic, row.step.max_score, False
            new = StoredMark(row.student, row.step.name, mark, *facts, token=row.token)
            marks_now[row.step.name] = new
        return True

    def _merged(
        self, stored: StoredMark | None, is_stale: bool, row: Row, rows: list[Row]
    ) -> ManualMark:
        """The gradebook's mark with these rows', of which `row` gives the points."""
        old = stored.mark if stored else ManualMark()
        old_points = points_of(old, row.step.name)
        comments = [one.entry.comment for one in rows]
        is_correction = stored and any(mark_token(stored) in one.entry.history for one in rows)
        if is_stale and not row.entry.work and row.points in (None, old_points):
            raise Refusal(
                "the gradebook has this mark for an earlier version of the work. "
                "If it still stands, grade with --confirm."
            )
        if is_correction or (is_stale and row.points is not None):
            return _with_points(old, row, _joined(comments))
        if self._overwrite and row.points is not None:
            return _with_points(old, row, _joined(comments) or old.comment)
        comment = _joined([old.comment, *comments])
        if row.points in (None, old_points):
            return replace(
                old, comment=comment, ticks=row.ticks if old.ticks is None else old.ticks
            )
        if old_points is not None:
            raise Refusal(
                f"{row.entry.mark} ({row.entry.place}) disagrees with the gradebook's "
                f"{points(old_points)}. To replace that, give --overwrite."
            )
        return _with_points(old, row, comment)


def _with_points(mark: ManualMark, row: Row, comment: str) -> ManualMark:
    if row.step.name == WHOLE_LAB:
        return ManualMark(extra=row.points or 0, comment=comment)
    return replace(mark, score=row.points, ticks=row.ticks, comment=comment)


def _comment_digest(row: Row) -> str:
    return digest(row.entry.comment.encode())[:8]


def _joined(comments: list[str]) -> str:
    """Each comment once, so that taking in a file again changes nothing."""
    kept = ""
    for comment in comments:
        if kept in comment:
            kept = comment
        elif comment not in kept:
            kept += f"\n{comment}"
    return kept
