"""What the instructor reads in the terminal when a class has been graded."""

import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.model.errors import LabkitError
from autograder.report.classroom import natural_order
from autograder.report.summary import Summary
from autograder.report.terminal import echo
from autograder.report.text import points, safe

if TYPE_CHECKING:
    from autograder.grading.classes import GradedClass

_MOST_NAMED = 10


def tell_ignored(names: Sequence[str]) -> None:
    if names:
        echo(f"Not taken for any student's work: {_some(names)}")


def tell_outcome(graded: "GradedClass", page: Path) -> None:
    """Raises LabkitError, naming them, if anyone had a grader error."""
    everyone = sorted(graded.summaries.values(), key=lambda each: natural_order(each.student))
    totals = [each.total for each in everyone if each.total is not None]
    count = f"{len(everyone)} student{'s' * (len(everyone) != 1)}"
    unchanged = len(everyone) - len(graded.fresh)
    echo(
        f"{graded.lab.settings.title}: {count}, {len(graded.fresh)} graded, {unchanged} unchanged."
    )
    if graded.mechanism:
        echo(f"Their programs were confined by {graded.mechanism}.")
    if totals:
        median, most = points(statistics.median(totals)), points(everyone[0].max_score)
        perfect = sum(each.score == each.max_score for each in everyone)
        echo(f"The median is {median} of {most}, and {perfect} earned full marks.")
    problems: dict[str, list[str]] = {}
    for each in everyone:
        if each.problem and each.total is not None:
            problems.setdefault(each.problem, []).append(_who(each))
    for problem, students in problems.items():
        echo(f"{problem}: {_some(students)}")
    echo(f"The report is {page}")
    if errors := [
        f"  {_who(each)}: {each.grader_error}" for each in everyone if each.total is None
    ]:
        heading = "A grader error left these students with no score. Everyone else was graded."
        raise LabkitError(safe("\n".join([heading, *errors])))


def _who(summary: Summary) -> str:
    return f"{summary.student} ({summary.name})" if summary.name else summary.student


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    return " ".join(", ".join(names[:_MOST_NAMED]).splitlines()) + more
