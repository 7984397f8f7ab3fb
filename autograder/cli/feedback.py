from pathlib import Path

import click

from autograder.course.course import course_here
from autograder.course.feedback import return_feedback
from autograder.course.grade import refreshed
from autograder.course.scores import is_graded
from autograder.report.terminal import echo


@click.command("feedback")
@click.argument("name", metavar="LAB")
@click.option("--out", metavar="ZIP", type=Path, help="Write this zip, and leave the exchange.")
def command(name: str, out: Path | None) -> None:
    """Return each student's page, through the exchange or as a zip of pages by student."""
    course = course_here()
    lab = course.lab(name).name
    if course.gradebook.exists() and is_graded(course, lab):
        refreshed(course, lab)
    returned = return_feedback(course, lab, out)
    if returned.sent:
        echo(f"Pages put in the exchange: {len(returned.sent)}. `labkit update` fetches them.")
    if returned.zipped and course.exchange and not out:
        echo(f"The exchange has no way to reach: {', '.join(returned.zipped)}")
    if returned.zipped:
        echo(f"Pages zipped: {len(returned.zipped)}, in {returned.archive}")
        echo("Give each student their own page, never the whole zip.")
    if returned.withheld:
        echo(f"Held back, because of a grader error: {', '.join(returned.withheld)}")
        raise SystemExit(1)
    if not returned.sent and not returned.zipped:
        echo("Nobody has been graded, so there is no feedback to return.")
