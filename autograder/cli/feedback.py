from datetime import datetime, timezone
from pathlib import Path

import click

from autograder.course.course import course_here
from autograder.course.grades import grades_to_send
from autograder.files.archives import zip_of
from autograder.files.atomic import write_file
from autograder.grading.class_report import hold_lines
from autograder.lms import feedback
from autograder.lms.grade_sheets import read_moodle
from autograder.report.terminal import echo

_UPLOAD = {
    "canvas": 'In the assignment, use "Re-upload submissions".',
    "moodle": 'In the assignment, use "Upload multiple feedback files in a zip".',
}
_UNREACHED = {
    "canvas": "Canvas needs their .py or .zip in a graded download, and has no way to reach",
    "moodle": "Moodle needs their row in its grading --worksheet, and has no way to reach",
    "exchange": "The exchange has no way to reach",
}


@click.command("feedback")
@click.argument("name", metavar="LAB")
@click.option("--canvas", "route", flag_value="canvas", help="Write a zip that Canvas takes.")
@click.option("--moodle", "route", flag_value="moodle", help="Write a zip that Moodle takes.")
@click.option("--worksheet", metavar="CSV", type=Path, help="Moodle's, to find who is who in it.")
@click.option("--out", metavar="ZIP", type=Path, help="Write this zip, and leave the exchange.")
def command(name: str, route: str | None, worksheet: Path | None, out: Path | None) -> None:
    """Return each student's page, through the exchange or as a zip.

    Exits 1 if anyone's page was held back, because they have no total.
    """
    if worksheet and route != "moodle":
        raise click.UsageError("--worksheet goes with --moodle.")
    course = course_here()
    lab, sheet = course.lab(name).name, read_moodle(worksheet) if worksheet else None
    graded, closes = grades_to_send(course, course.lab(lab)), course.closes(lab)
    is_early = closes is not None and datetime.now(timezone.utc) <= closes
    pages, reached = feedback.pages_of(graded, is_early), []
    path = out or course.folder / "feedback"
    if path.suffix.lower() != ".zip":
        path /= f"{lab}-{route or 'feedback'}.zip"
    if route:
        if route == "canvas":
            files = feedback.canvas_files(lab, graded, pages, is_early)
        else:
            files = feedback.moodle_files(lab, graded, pages, sheet)
        reached = list(files)
        write_file(path, zip_of(dict(files.values())))
        echo(f"Feedback for {route.title()}: {len(files)}, in {path}\n{_UPLOAD[route]}")
        path = path.with_name(f"{lab}-by-hand.zip")
    elif course.exchange and not out:
        route, reached = "exchange", feedback.send_by_exchange(course.exchange, lab, graded, pages)
        echo(f"Pages put in the exchange: {len(reached)}. `labkit update` fetches them.")
    rest = {student: page for student, page in pages.items() if student not in reached}
    if not rest and route and not out:  # an earlier run's pages may be for other owners
        path.unlink(missing_ok=True)
    if rest:
        if route:
            echo(f"{_UNREACHED[route]}: {', '.join(rest)}")
        write_file(path, zip_of({f"{student}/{lab}.html": rest[student] for student in rest}))
        echo(f"Pages zipped: {len(rest)}, in {path}")
        echo("Give each student their own page, never the whole zip.")
    if not closes:
        echo(f"{lab} has no date under [due], so the pages show the hidden checks that failed.")
    elif is_early:
        echo(
            f"Work can be handed in until {course.clock(closes)}, so the pages leave out the "
            "hidden checks' inputs and answers. Run this again after that."
        )
    if any(grade.hold for grade in graded.grades):
        echo("\n".join(["Held back:", *hold_lines(graded.grades)]))
        raise SystemExit(1)
