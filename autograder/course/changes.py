"""Tells the instructor what a run changed in the gradebook."""

from collections.abc import Iterator, Mapping, Sequence

from autograder.course.placement import Placement
from autograder.gradebook.rows import Row, Scores
from autograder.report.text import natural_order, points


def flagged_marks(lab: str, rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        steps = [step for step, mark in row.marks.items() if mark.is_flagged]
        if steps and not row.grade.hold:
            student = row.grade.student.id
            yield (
                f"Your mark for {student} in {', '.join(steps)} still counts, but its automatic "
                f"score has changed since. Change it, or run: "
                f"labkit grade {lab} --confirm {student}"
            )


def changed_scores(
    placements: Mapping[str, Placement], before: Mapping[str, Scores], after: Mapping[str, Scores]
) -> list[str]:
    """Whose scores are not what the gradebook had, before and after."""
    lines = []
    for student in sorted({*before, *after}, key=natural_order):
        old, new = before.get(student), after.get(student)
        if old != new:
            who = placements[student].student if student in placements else student
            totals = [_number(one.total) if one else "nothing handed in" for one in (old, new)]
            why = f"  ({', '.join(_causes(old, new))})" if old and new else ""
            lines.append(f"  {who}: {totals[0]} -> {totals[1]}{why}")
    return ["Scores that changed:", *lines] if before and lines else []


def _causes(old: Scores, new: Scores) -> Iterator[str]:
    for step in sorted({*old.steps, *new.steps}):
        was = _number(old.steps[step]) if step in old.steps else "no such step"
        now = _number(new.steps[step]) if step in new.steps else "no such step"
        if was != now:
            yield f"{step} {was} -> {now}"
    if old.penalty != new.penalty:
        yield f"late penalty {points(old.penalty)} -> {points(new.penalty)}"


def _number(score: float | None) -> str:
    return "no score" if score is None else str(points(score))
