"""Who in a class needs a person, and why."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from autograder.model.grade import NOT_MARKED, Grade
from autograder.model.result import Result

_SYNTAX_ERROR = "Syntax error"
_UNREADABLE, _UNMATCHED, _UNTOUCHED = "Unreadable", "Unmatched", "Untouched skeleton"
_ZERO, _CHANGED, _NOT_MARKED = "Scored 0", "Changed under a mark", "Not marked yet"
# Any other reason for no score comes before these.
_ORDER = [_UNMATCHED, _UNREADABLE, _SYNTAX_ERROR, _UNTOUCHED, _ZERO, _CHANGED, _NOT_MARKED]
_HEADINGS = {  # by the kind of hold
    "Not read": _UNREADABLE,
    "File missing": _UNREADABLE,
    "work changed under a mark": _CHANGED,
    NOT_MARKED: _NOT_MARKED,
}


class Need(NamedTuple):
    heading: str
    advice: str
    detail: str = ""


def needs_of(grade: Grade, result: Result) -> Iterator[Need]:
    if grade.hold:
        heading = _HEADINGS.get(grade.hold.kind, f"No score: {grade.hold.kind.lower()}")
        yield Need(heading, grade.hold.advice, grade.hold.detail)
    if any(remark.startswith("not in roster") for remark in grade.remarks):
        advice = f"Correct the roster, or run `labkit grade {result.lab} --match WORK=ID`."
        yield Need(_UNMATCHED, advice)
    # Apart from any late penalty, an adjustment is a person's mark or comment.
    has_been_seen = len(grade.adjustments) > (1 if grade.penalty else 0)
    if has_been_seen or not grade.has_work:
        return
    typos = [failure for failure in result.failures if failure.kind == _SYNTAX_ERROR]
    if typos:
        advice = "None of that file could run. If it is a slip, mend it and grade again."
        typo = typos[0]
        yield Need(_SYNTAX_ERROR, advice, f"{typo.file}, line {typo.line}: {typo.source}")
    elif all(step.status == "not started" for step in grade.steps):
        yield Need(_UNTOUCHED, "No step is started. They may have handed in the wrong copy.")
    elif grade.score == 0:
        yield Need(_ZERO, "There is work here, and no check gave it a point.")


def by_need(
    everyone: Sequence[tuple[Grade, Result]],
) -> dict[tuple[str, str], dict[str, list[Grade]]]:
    """The students for each heading and advice, and within that for each detail."""
    groups: dict[tuple[str, str], dict[str, list[Grade]]] = defaultdict(lambda: defaultdict(list))
    for grade, result in everyone:
        for need in needs_of(grade, result):
            groups[need.heading, need.advice][need.detail].append(grade)
    ranks = {heading: rank for rank, heading in enumerate(_ORDER, start=1)}
    return {key: groups[key] for key in sorted(groups, key=lambda key: ranks.get(key[0], 0))}
