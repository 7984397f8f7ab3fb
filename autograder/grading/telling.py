"""What the instructor reads in the terminal after grading or recording."""

import statistics
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from autograder.model.errors import LabkitError
from autograder.report.classroom import natural_order
from autograder.report.summary import Summary
from autograder.report.terminal import describe, echo
from autograder.report.text import points, safe

if TYPE_CHECKING:
    from autograder.grading.classes import GradedClass
    from autograder.grading.gallery import Gallery
    from autograder.report.recorded import Run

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


def tell_run(run: "Run", files: Sequence[Path]) -> None:
    echo(f"{run.title}: {run.status}")
    for line in [*([describe(run.error)] if run.error else []), *run.notes]:
        echo(line)
    if run.status == "waiting":
        echo("It wants more input. Give that with --click, --key, --type or --script.")
    echo(f"I wrote {_some([file.name for file in files])} in {files[0].parent}")


def tell_gallery(gallery: "Gallery") -> None:
    """Raises LabkitError, naming them, if labkit itself failed on anyone's work."""
    statuses = Counter(exhibit.status for exhibit in gallery.exhibits)
    echo(", ".join(f"{status}: {count}" for status, count in sorted(statuses.items())))
    echo(f"The gallery is {gallery.page}")
    if gallery.failed:
        raise LabkitError("\n".join(f"{each.student}: {each.error}" for each in gallery.failed))


def _who(summary: Summary) -> str:
    return f"{summary.student} ({summary.name})" if summary.name else summary.student


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    return " ".join(", ".join(names[:_MOST_NAMED]).splitlines()) + more
