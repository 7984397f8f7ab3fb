from pathlib import Path

import click

from autograder.course.course import CONFIG, ROSTER
from autograder.course.init import init_course
from autograder.exchange.course_side import closed_parent
from autograder.report.terminal import echo

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command("init")
@click.argument("folder", metavar="DIR", type=_FOLDER)
@click.option("--roster", metavar="CSV", type=Path, help="The class list, or an LMS's.")
@click.option("--exchange", metavar="DIR", type=_FOLDER, help="A folder that students can reach.")
@click.option("--time-zone", default="", help="For due dates, such as America/New_York.")
@click.option("--id", "course_id", default="", help="The course's id (default: DIR's name).")
@click.option("--from", "earlier", metavar="COURSE", type=_FOLDER, help="Take this course's labs.")
def command(
    folder: Path,
    roster: Path | None,
    exchange: Path | None,
    time_zone: str,
    course_id: str,
    earlier: Path | None,
) -> None:
    """Make a course in a folder that only you can read."""
    course = init_course(folder, roster, exchange, time_zone, course_id, earlier)
    echo(f"Made the course {course.id} in {course.folder}")
    echo(f"  Labs:     {', '.join(course.lab_names)} (yours to edit, in labs/ and solutions/)")
    echo(f"  Students: {len(course.roster)}, in {ROSTER}")
    echo(f"  Handins:  {exchange or 'zips that students upload to your LMS'}")
    if course.exchange and (closed := closed_parent(course.exchange)):
        echo(f"Students cannot reach the exchange yet, because {closed} is closed to them.")
    echo(f"Next, in that folder: set due dates in {CONFIG}, then run `labkit release LAB`.")
