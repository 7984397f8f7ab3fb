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
_OTHERWISE = {
    "canvas": "It needs a .py or .zip file that they uploaded, in a download that you have graded.",
    "moodle": "To reach them, add --worksheet CSV, with the assignment's grading worksheet.",
}


@click.command("feedback")
@click.argument("name", metavar="LAB")
@click.option("--canvas", "lms", flag_value="canvas", help="Write a zip that Canvas takes.")
@click.option("--moodle", "lms", flag_value="moodle", help="Write a zip that Moodle takes.")
@click.option("--worksheet", metavar="CSV", type=Path, help="Moodle's, to find who is who in it.")
@click.option("--out", metavar="ZIP", type=Path, help="Write this zip, and leave the exchange.")
def command(name: str, lms: str | None, worksheet: Path | None, out: Path | None) -> None:
    """Return each student's page, through the exchange or as a zip.

    Exits 1 if anyone's page was held back, because they have no total.
    """
    if worksheet and lms != "moodle":
        raise click.UsageError("--worksheet goes with --moodle.")
    course = course_here()
    lab = course.lab(name).name
    sheet = read_moodle(worksheet) if worksheet else None
    graded, closes = grades_to_send(course, course.lab(lab)), course.closes(lab)
    is_early = closes is not None and datetime.now(timezone.utc) <= closes
    pages, rest = feedback.pages_of(graded, is_early), course.folder / "feedback"
    archive = out if out and out.suffix.lower() == ".zip" else None
    if lms:
        made = list(
            feedback.canvas_files(lab, graded, pages, is_early)
            if lms == "canvas"
            else feedback.moodle_files(lab, graded, pages, sheet)
        )
        reached = [student for student, _, _ in made]
        path = archive or (out or rest) / f"{lab}-{lms}.zip"
        if made:
            write_file(path, zip_of({file: data for _, file, data in made}))
            echo(f"Feedback for {lms.title()}: {len(made)}, in {path}\n{_UPLOAD[lms]}")
        archive = path.with_name(f"{lab}-feedback-by-hand.zip")
    elif course.exchange and not out:
        reached = feedback.send_by_exchange(course.exchange, lab, graded, pages)
        echo(f"Pages put in the exchange: {len(reached)}. `labkit update` fetches them.")
    else:
        reached = []
    left = {student: page for student, page in pages.items() if student not in reached}
    if left and (lms or (course.exchange and not out)):
        route = lms.title() if lms else "The exchange"
        echo(
            f"{route} has no way to reach: {', '.join(left)}\n{_OTHERWISE.get(lms or '', '')}".strip()
        )
    if left:
        archive = archive or (out or rest) / f"{lab}-feedback.zip"
        write_file(archive, zip_of(feedback.plain_files(lab, left)))
        echo(f"Pages zipped: {len(left)}, in {archive}")
        echo("Give each student their own page, never the whole zip.")
    if closes and is_early:
        echo(
            f"Work can be handed in until {course.clock(closes)}, so the pages leave out the "
            "hidden checks' inputs and answers. Run this again after that."
        )
    elif not closes:
        echo(f"{lab} has no date under [due], so the pages show the hidden checks that failed.")
    if any(grade.hold for grade in graded.grades):
        echo("\n".join(["Held back:", *hold_lines(graded.grades)]))
        raise SystemExit(1)
