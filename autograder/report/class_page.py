"""index.html: the page about a whole class."""

import statistics
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from autograder.model.grade import Grade, StepScore
from autograder.model.result import NOT_RUN, Result
from autograder.report.attention import by_need, needs_of
from autograder.report.cards import Card, name_order
from autograder.report.classroom import figures_of, page_of, thumbnail_of
from autograder.report.mistakes import commonest_mistakes
from autograder.report.templating import render
from autograder.report.text import points, shorten


class StepSummary(NamedTuple):
    name: str
    max_score: float
    standings: Counter[str]
    mean: float | None


def class_page(
    title: str, everyone: Sequence[tuple[Grade, Result]], pictured: Collection[str]
) -> str:
    """The Results need no recordings. `pictured` has the ids of those who have a thumbnail."""
    everyone = sorted(everyone, key=lambda pair: name_order(pair[0].student))
    grades = [grade for grade, _ in everyone]
    needs = {
        grade.student.id: [need.heading for need in needs_of(grade, result)]
        for grade, result in everyone
    }
    return render(
        "class",
        title=title,
        students=grades,
        figures=figures_of(grades),
        max_score=max((grade.max_score for grade in grades), default=0),
        needs=needs,
        groups=by_need(everyone),
        missing=[grade for grade in grades if not grade.has_work and not grade.hold],
        steps=_step_summaries(grades),
        mistakes=commonest_mistakes(everyone),
        extras={grade.student.id: _beyond_steps(grade) for grade in grades},
        cards=[_card(grade, result, grade.student.id in pictured) for grade, result in everyone],
        page_of=page_of,
        standing=standing,
        brief=lambda text, most=400: shorten(text, most),
    )


def standing(step: StepScore) -> str:
    """Its status as a page shows it: "passed" is only for all of the points."""
    is_marked = step.score != step.automatic
    if step.score is None or not (is_marked or step.status in ("passed", "failed")):
        return step.status
    if step.score >= step.max_score:
        return "passed"
    return "partly" if step.score else "failed"


def _step_summaries(grades: Sequence[Grade]) -> list[StepSummary]:
    """Of those who handed something in."""
    summaries = []
    for index, step in enumerate(grades[0].steps if grades else ()):
        own = [grade.steps[index] for grade in grades if grade.has_work]
        scores = [one.score for one in own if one.score is not None]
        mean = round(statistics.fmean(scores), 1) if scores else None
        summaries.append(StepSummary(step.name, step.max_score, Counter(map(standing, own)), mean))
    return summaries


def _beyond_steps(grade: Grade) -> float:
    """What the whole lab's mark and any penalty add to the steps' scores."""
    marks = sum((step.score or 0) - (step.automatic or 0) for step in grade.steps)
    return round(sum(change.points for change in grade.adjustments) - marks, 2)


def _card(grade: Grade, result: Result, is_pictured: bool) -> Card:
    error = ""
    if result.problem:
        error = result.problem.kind
    elif result.crash:
        error = result.crash.message
    notes = [note for note in result.notes if note.startswith(NOT_RUN)] + result.run_notes
    return Card(
        student=grade.student,
        page=page_of(grade),
        thumbnail=thumbnail_of(grade) if is_pictured else "",
        verdict="?" if grade.total is None else str(points(grade.total)),
        tone="",
        remarks=list(grade.remarks),
        error=shorten(error, 300),
        notes=[shorten(note, 300) for note in notes],
    )
