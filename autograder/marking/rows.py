"""Finds whose step a row of marks is about, and what it gives."""

from collections import defaultdict
from typing import NamedTuple

from autograder.course.course import Course
from autograder.course.marks import MarkingState
from autograder.course.placement import Placement
from autograder.course.sheet import plain
from autograder.marking.sheets import Entry, points_in
from autograder.marking.tasks import alias_of, work_token
from autograder.model.grade import WHOLE_LAB
from autograder.model.result import Result, StepResult
from autograder.report.text import points, some


class Refusal(Exception):
    """Why a row is not applied."""


class Row(NamedTuple):
    entry: Entry
    student: str
    step: StepResult
    points: float | None
    ticks: tuple[str, ...] | None
    token: str  # names this mark in later rows' history. Editing the number changes it


class RowReader:
    def __init__(self, course: Course, state: MarkingState) -> None:
        self._course, self._state = course, state
        self.notes: list[str] = []
        self._names: dict[str, set[str]] = defaultdict(set)  # whom a cell may mean, if it is no id
        for student, placement in state.placements.items():
            for name in filter(
                None, (student, alias_of(student, state.salt), placement.student.name)
            ):
                self._names[_loosely(name)].add(student)

    def read(self, entry: Entry) -> Row:
        """Raises Refusal."""
        student = self._student_of(entry)
        result = self._state.results[student]
        step = _step_of(entry, result)
        self._require_same_work(entry, self._state.placements[student], result.lab)
        if not entry.mark:
            return Row(entry, student, step, None, None, f"{entry.token}_" if entry.token else "")
        mark, most = _mark_of(entry, step, result)
        token = f"{entry.token}_{mark:g}" if entry.token else ""
        if most and step.name != WHOLE_LAB and most != step.max_score:
            mark = round(mark * step.max_score / most, 2)
            self.notes.append(
                f"The step {step.name} was marked out of {points(most)}, and is now worth "
                f"{points(step.max_score)}. Each mark keeps its share."
            )
        return Row(entry, student, step, mark, _ticks_of(entry, step, mark), token)

    def _student_of(self, entry: Entry) -> str:
        placements, student = self._state.placements, self._course.student_id(entry.student)
        if student not in placements:
            found = sorted(self._names.get(_loosely(entry.student), ()))
            # Unmatched work may have found its owner since it was marked.
            found = found or [
                key for key in placements if work_token(placements[key]) == entry.work
            ]
            if len(found) != 1:
                trouble = f"may be any of {some(found)}" if found else "is not in this course"
                raise Refusal(f"the student {entry.student!r} {trouble}. Give their id.")
            [student] = found
        if not placements[student].counts:
            raise Refusal(f"{placements[student].student} has handed in nothing to mark.")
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
            raise Refusal(
                f"the work of {placement.student} has changed since it was marked. Mark it again."
            )


def _loosely(name: str) -> str:
    """The same for "Deux, Élève" and "eleve deux", and for an id that has lost its zeros."""
    return " ".join(sorted(map(plain, name.split()))).lstrip("0")


def _step_of(entry: Entry, result: Result) -> StepResult:
    steps = {step.name: step for step in [*result.steps, StepResult(WHOLE_LAB, 0, 0, "passed")]}
    alike = [step for name, step in steps.items() if plain(name) == plain(entry.step)]
    if entry.step not in steps and len(alike) != 1:
        raise Refusal(f"there is no step {entry.step!r}. The steps are {some(steps, len(steps))}.")
    return steps.get(entry.step) or alike[0]


def _mark_of(entry: Entry, step: StepResult, result: Result) -> tuple[float, float]:
    """The mark, and the most that it could have been."""
    least, most = 0.0, step.max_score
    try:
        if step.name == WHOLE_LAB:
            least, most = -result.max_score, result.max_score
        elif entry.out_of:
            most = points_in(entry.out_of, most)
        mark = points_in(entry.mark, most)
        if least <= mark <= most:
            return mark, most
    except ValueError:
        pass
    advice = "" if step.name == WHOLE_LAB else f" The step {WHOLE_LAB} adds or deducts points."
    allowed = f"a number from {points(least)} to {points(most)}"
    raise Refusal(f"the mark {entry.mark!r} is not {allowed}.{advice}")


def _ticks_of(entry: Entry, step: StepResult, mark: float) -> tuple[str, ...] | None:
    """None unless they add up to the mark, which someone may have typed over."""
    ticks = tuple(item for item in step.rubric if f" | {item.strip()} | " in f" | {entry.ticks} | ")
    adds_up = abs(sum(step.rubric[item] for item in ticks) - mark) < 0.005
    return ticks if step.rubric and adds_up and (ticks or entry.token) else None
