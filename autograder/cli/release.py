from pathlib import Path

import click

from autograder.course.course import find_course
from autograder.exchange.course_side import closed_parent
from autograder.model.lab import find_lab
from autograder.model.release import INSTALLER
from autograder.release.pack import release, require_passable
from autograder.report.terminal import echo


@click.command("release")
@click.argument("name", metavar="LAB")
@click.option("--out", metavar="DIR", type=Path, help="Where to put the pack (default: release).")
@click.option("--web", is_flag=True, help="Also write LAB-web/, a folder for any web host.")
def command(name: str, out: Path | None, web: bool) -> None:
    """Build the pack that students get, and publish it if the course has an exchange."""
    course = find_course()
    lab = course.lab(name) if course else find_lab(name)
    if not course:
        echo(f"There is no course here, so I am using the lab in {lab.folder}")
    trails = require_passable(lab)
    pack = release(lab, course, out, trails)
    echo(f"Released {lab.name}. I found no solution and no hidden check in the pack:\n  {pack}")
    if course and course.exchange:
        echo("It is in the exchange too, and `labkit update` fetches it. A student's first step:")
        echo(f'  python3 "{course.exchange / INSTALLER}"')
        if closed := closed_parent(course.exchange):
            echo(f"Students cannot reach the exchange yet, because {closed} is closed to them.")
    else:
        echo(f"Put it on your LMS. Students unzip it and run {INSTALLER}.")
    if web:
        from autograder.web.site import write_site  # its libraries are needed only here

        folder = write_site(lab, pack, echo)
        echo(f"Put this folder on any web host, and give students the link to it:\n  {folder}")
