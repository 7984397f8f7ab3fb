"""Groups a class's failures by the case that failed."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from autograder.model.grade import Grade
from autograder.model.result import Failure, Result


class Case(NamedTuple):
    step: str
    check: str
    call: str  # one check may try many inputs
    kind: str


class Mistake(NamedTuple):
    case: Case
    message: str  # the commonest
    alike: int  # how many of the students were told exactly that
    students: list[Grade]


def commonest_mistakes(everyone: Sequence[tuple[Grade, Result]]) -> list[Mistake]:
    messages: dict[Case, Counter[str]] = defaultdict(Counter)
    students: dict[Case, list[Grade]] = defaultdict(list)
    told: set[Case] = set()  # a case that only ever repeats another's failure says nothing new
    for grade, result in everyone:
        for step in result.steps:
            if step.status != "failed" or result.problem:
                continue
            told.update(_case(step.name, failure, result) for failure in step.failures)
            own = {_case(step.name, one, result): one for one in step.failures + step.repeats}
            for case, failure in own.items():
                messages[case][failure.message] += 1
                students[case].append(grade)
    mistakes = [
        Mistake(case, *messages[case].most_common(1)[0], students[case])
        for case in students
        if case in told
    ]
    return sorted(mistakes, key=lambda mistake: -len(mistake.students))


def _case(step: str, failure: Failure, result: Result) -> Case:
    """It is the same case, whatever the student called their file."""
    main = next(iter(result.sources), "")
    call = failure.call.replace(f"I ran {main}.", "I ran the program.")
    return Case(step, failure.case, call, failure.kind)
