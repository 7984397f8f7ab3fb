"""A student's grade for one lab. `grade_of` computes it; pages, tables and sheets only show it."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from autograder.model.result import Result, Status, StepResult

WHOLE_LAB = "whole-lab"  # takes a general comment, and adds or deducts points, as if it were a step


class Student(Struct, frozen=True):
    id: str
    name: str = ""
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""
    github: str = ""
    other_ids: tuple[str, ...] = ()  # every other login and number that the roster has

    def __str__(self) -> str:
        return f"{self.id} ({self.name})" if self.name else self.id


class ManualMark(Struct, frozen=True):
    """What a person gave for one step."""

    score: float | None = None  # takes the place of the automatic one
    extra: float = 0
    comment: str = ""
    ticks: tuple[str, ...] | None = None  # the lines of the rubric that it earned, if that is known

    @property
    def has_points(self) -> bool:
        return self.score is not None or self.extra != 0


class Adjustment(Struct, frozen=True):
    """A manual mark, a comment or a late penalty, as a line on the student's page."""

    label: str
    points: float
    comment: str = ""
    step: str = ""


class Hold(Struct, frozen=True):
    """Why there is no total."""

    kind: str  # a few words, the same for everyone who is held for this reason
    advice: str  # what the instructor must do
    detail: str = ""


class StepScore(Struct, frozen=True):
    name: str
    automatic: float | None
    score: float | None  # with any manual mark
    max_score: float
    status: Status
    kinds: tuple[str, ...] = ()  # of its failures, each once
    ticks: tuple[str, ...] | None = None  # as in a ManualMark


class Grade(Struct, frozen=True, kw_only=True):
    student: Student
    steps: tuple[StepScore, ...]
    max_score: float
    score: float | None  # the checks' total
    adjustments: tuple[Adjustment, ...]
    penalty: float
    total: float | None  # None exactly when there is a hold
    hold: Hold | None
    problem: str  # the kind of failure that kept every step from running
    notes: tuple[str, ...]  # as on the student's page
    remarks: tuple[str, ...]  # for the instructor alone, such as "late"
    repair: str = ""  # what the instructor changed in the files

    @property
    def has_work(self) -> bool:
        return self.problem != NOTHING


NOTHING = "Nothing handed in"
GRADER_ERROR = "grader error"
NOT_MARKED = "not marked yet"


def grade_of(
    student: Student,
    result: Result,
    marks: Mapping[str, ManualMark] | None = None,
    late_penalty: Callable[[float], Adjustment | None] = lambda earned: None,
    hold: Hold | None = None,
    remarks: Sequence[str] = (),
) -> Grade:
    """`hold` is a reason for no total that the result cannot show."""
    marks = marks or {}
    steps = [_step_score(step, marks.get(step.name, ManualMark())) for step in result.steps]
    automatic = {step.name: step.automatic or 0 for step in steps} | {WHOLE_LAB: 0}
    adjustments = [
        _adjustment(name, marks[name], score) for name, score in automatic.items() if name in marks
    ]
    score = round(sum(automatic.values()), 2)
    earned = round(score + sum(change.points for change in adjustments), 2)
    unscored = [step.name for step in steps if step.score is None]
    if unscored and not hold:
        hold = _why_unscored(result, unscored)
    penalty = None if hold else late_penalty(earned)
    lost = -penalty.points if penalty else 0
    return Grade(
        student=student,
        steps=tuple(steps),
        max_score=result.max_score,
        score=None if hold else score,
        adjustments=(*adjustments, penalty) if penalty else tuple(adjustments),
        penalty=lost,
        total=None if hold else max(0.0, round(earned - lost, 2)),
        hold=hold,
        problem=result.problem.kind if result.problem else "",
        notes=tuple(result.notes),
        remarks=tuple(remarks),
    )


def _step_score(step: StepResult, mark: ManualMark) -> StepScore:
    automatic = step.score if step.is_scored else None
    score = automatic if mark.score is None else mark.score
    if score is not None:
        score += mark.extra
    status = step.status
    if automatic is None and score is not None:
        status = "passed" if score >= step.max_score else "failed"
    kinds = tuple(dict.fromkeys(failure.kind for failure in step.failures))
    return StepScore(step.name, automatic, score, step.max_score, status, kinds, mark.ticks)


def _adjustment(step: str, mark: ManualMark, automatic: float) -> Adjustment:
    change, facts = mark.extra, []
    if mark.score is not None:
        change += mark.score - automatic
        if step != WHOLE_LAB:
            facts.append(f"your instructor's mark is {round(mark.score, 2):g}")
    extra = change if step == WHOLE_LAB else mark.extra
    if extra:
        facts.append("extra credit" if extra > 0 else "points taken off")
    subject = "The whole lab" if step == WHOLE_LAB else step
    label = f"{subject}: {', with '.join(facts) or 'a comment from your instructor'}"
    return Adjustment(label, round(change, 2), mark.comment, step)


def _why_unscored(result: Result, names: list[str]) -> Hold:
    faults = [step for step in result.steps if step.name in names and step.status != "not marked"]
    if not faults:
        advice = (
            f"In a course, run `labkit mark {result.lab}`. "
            "Outside one, mark from each student's page."
        )
        return Hold(NOT_MARKED, advice)
    step = faults[0]
    cause = step.failures[0] if step.failures else result.problem
    if cause and step.status == "not graded":
        advice = f"Save their program in their folder as {result.lab}.py, and grade again."
        return Hold(cause.kind, advice, cause.message)
    advice = "It is no fault of theirs. Mend the cause and grade again, or mark it by hand."
    return Hold(GRADER_ERROR, advice, cause.message if cause else "")
