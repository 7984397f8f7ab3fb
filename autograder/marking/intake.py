"""Takes the rows of files of marks into the gradebook. A row in any doubt is listed instead."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from autograder.course.course import Course
from autograder.course.marks import MarkingState
from autograder.course.placement import Placement
from autograder.course.sheet import plain
from autograder.gradebook.rows import StoredMark, is_same_work
from autograder.marking.sheets import Entry, points_in
from autograder.marking.tasks import alias_of, mark_token, work_token
from autograder.model.grade import WHOLE_LAB, ManualMark
from autograder.model.result import Result, StepResult
from autograder.report.text import points, some


class _Refusal(Exception):
    """Why a row is not applied."""


class _Given(NamedTuple):
    """A row that has been understood."""

    entry: Entry
    points: float | None
    ticks: tuple[str, ...] | None


class Intake:
    """Call `apply` with the gradebook's marks, and then read what happened."""

    def __init__(self, course: Course, entries: Sequence[Entry], overwrite: bool) -> None:
        self._course, self._entries, self._overwrite = course, entries, overwrite
        self.applied = self.unchanged = 0
        self.refused: list[str] = []
        self.notes: list[str] = []

    def apply(self, state: MarkingState) -> None:
        names = _names_of(state.placements, state.salt)
        rows: dict[tuple[str, str], list[_Given]] = defaultdict(list)
        for entry in self._entries:
            try:
                student = self._student_of(entry, state.placements, names)
                step = _step_of(entry, state.results[student])
                row = _understand(entry, step, state.results[student])
                self._require_same_work(
                    entry, state.placements[student], state.results[student].lab
                )
                rows[student, step.name].append(row)
            except _Refusal as reason:
                self.refused.append(f"{entry.place}: {reason}")
        for (student, name), given in rows.items():
            # An assistant who saved twice may have sent both files.
            corrected = {token for row in given for token in row.entry.history[1:]}
            given = [row for row in given if not corrected & set(row.entry.history[:1])] or given
            try:
                self._take(student, name, given, state)
            except _Refusal as reason:
                self.refused.append(f"{state.placements[student].student}, {name}: {reason}")

    def _student_of(
        self, entry: Entry, placements: Mapping[str, Placement], names: Mapping[str, set[str]]
    ) -> str:
        student = self._course.student_id(entry.student)
        if student not in placements:
            found = sorted(names.get(_loosely(entry.student), ()))
            if len(found) != 1:
                trouble = f"may be any of {some(found)}" if found else "is not in this course"
                raise _Refusal(f"the student {entry.student!r} {trouble}. Give their id.")
            [student] = found
        if not placements[student].counts:
            raise _Refusal(f"{placements[student].student} has handed in nothing to mark.")
        return student

    def _require_same_work(self, entry: Entry, placement: Placement, lab: str) -> None:
        """A typed row names no version, but it cannot be for one that came after it was saved."""
        has_changed = bool(entry.work) and entry.work != work_token(placement)
        assert placement.counts
        if not entry.work and len({arrival.digest for arrival in placement.arrivals}) > 1:
            received = (self._course.record(lab) / placement.counts.digest).stat().st_mtime
            has_changed = entry.saved < received
            if not has_changed:
                self.notes.append(
                    f"{placement.student} has more than one version. "
                    "I took their marks to be for the one that counts."
                )
        if has_changed:
            raise _Refusal(
                f"the work of {placement.student} has changed since it was marked. Mark it again."
            )

    def _take(self, student: str, step: str, given: list[_Given], state: MarkingState) -> None:
        scored = [row for row in given if row.points is not None]
        if len({row.points for row in scored}) > 1:
            marks = " and ".join(f"{row.entry.mark} ({row.entry.place})" for row in scored)
            raise _Refusal(f"the marks {marks} disagree.")
        first, placement = (scored or given)[0], state.placements[student]
        assert placement.counts
        stored = state.marks[student].get(step)
        is_stale = bool(stored and not is_same_work(stored.version, placement.counts.version))
        old = stored.mark if stored else ManualMark()
        is_correction = bool(
            stored and any(mark_token(stored) in row.entry.history for row in given)
        )
        comments = [row.entry.comment for row in given]
        if is_stale and not first.entry.work and first.points in (None, _points_of(old, step)):
            raise _Refusal(
                "the gradebook has this mark for an earlier version of the work. "
                "If it still stands, grade with --confirm."
            )
        if is_correction or (is_stale and first.points is not None):
            new = _with_points(old, step, first)
        elif first.points is None or first.points == _points_of(old, step):
            new = replace(old, ticks=first.ticks if old.ticks is None else old.ticks)
            comments.insert(0, "" if self._overwrite and any(comments) else old.comment)
        elif _points_of(old, step) is None:
            new = _with_points(old, step, first)
            comments.insert(0, old.comment)
        elif self._overwrite:
            new = _with_points(old, step, first)
        else:
            raise _Refusal(
                f"{first.entry.mark} ({first.entry.place}) disagrees with the gradebook's "
                f"{points(_points_of(old, step) or 0)}. To replace that, give --overwrite."
            )
        new = replace(new, comment=_joined(comments))
        if new == old and not (is_stale and first.points is not None):
            self.unchanged += 1
            return
        self._store(student, step, new, first, state, stored if first.points is None else None)

    def _store(
        self,
        student: str,
        name: str,
        mark: ManualMark,
        row: _Given,
        state: MarkingState,
        earlier: StoredMark | None,
    ) -> None:
        """With `earlier`, only the comment is new, so the points stay tied to their own work."""
        placement, token = state.placements[student], "".join(row.entry.history[:1])
        assert placement.counts
        step = _steps_of(state.results[student])[name]
        automatic = step.score if step.is_scored and name != WHOLE_LAB else None
        version, most = placement.counts.version, step.max_score
        stored = StoredMark(student, name, mark, version, automatic, most, False, token=token)
        if earlier and mark.has_points:
            stored = replace(earlier, mark=mark, token="")
        if mark.has_points or mark.comment:
            state.marks[student][name] = stored
        else:
            state.marks[student].pop(name, None)
        self.applied += 1


def _names_of(placements: Mapping[str, Placement], salt: str) -> dict[str, set[str]]:
    """Whom a cell may mean, if it is no id."""
    names = defaultdict(set)
    for student, placement in placements.items():
        for name in (student, alias_of(student, salt), placement.student.name):
            if name:
                names[_loosely(name)].add(student)
    return names


def _loosely(name: str) -> str:
    """The same for "Deux, Élève" and "eleve deux", and for an id that has lost its zeros."""
    return " ".join(sorted(map(plain, name.split()))).lstrip("0")


def _steps_of(result: Result) -> dict[str, StepResult]:
    steps = [*result.steps, StepResult(WHOLE_LAB, 0, 0, "passed")]
    return {step.name: step for step in steps}


def _step_of(entry: Entry, result: Result) -> StepResult:
    steps = _steps_of(result)
    alike = [step for name, step in steps.items() if plain(name) == plain(entry.step)]
    if entry.step not in steps and len(alike) != 1:
        raise _Refusal(f"there is no step {entry.step!r}. The steps are {some(steps, len(steps))}.")
    return steps.get(entry.step) or alike[0]


def _understand(entry: Entry, step: StepResult, result: Result) -> _Given:
    if not entry.mark:
        return _Given(entry, None, None)
    least, most = 0.0, step.max_score
    if step.name == WHOLE_LAB:
        least, most = -result.max_score, result.max_score
    try:
        mark = points_in(entry.mark, step.max_score)
    except ValueError:
        mark = None
    if mark is None or not least <= mark <= most:
        advice = "" if step.name == WHOLE_LAB else f" The step {WHOLE_LAB} adds or deducts points."
        allowed = f"a number from {points(least)} to {points(most)}"
        raise _Refusal(f"the mark {entry.mark!r} is not {allowed}.{advice}")
    ticks = tuple(item for item in step.rubric if f" | {item.strip()} | " in f" | {entry.ticks} | ")
    is_ticked = step.rubric and (ticks or (entry.history and mark == 0))
    return _Given(entry, mark, ticks if is_ticked else None)


def _points_of(mark: ManualMark, step: str) -> float | None:
    if step == WHOLE_LAB and mark.has_points:
        return (mark.score or 0) + mark.extra
    return mark.score


def _with_points(mark: ManualMark, step: str, row: _Given) -> ManualMark:
    if step == WHOLE_LAB:
        return replace(mark, score=None, extra=row.points or 0)
    return replace(mark, score=row.points, ticks=row.ticks)


def _joined(comments: list[str]) -> str:
    """Each comment once, so that taking in a file again changes nothing."""
    kept = ""
    for comment in comments:
        if kept in comment:
            kept = comment
        elif comment not in kept:
            kept += f"\n{comment}"
    return kept
