from pathlib import Path

import click

from autograder.course.course import find_course
from autograder.grading.plain_class import grade_class
from autograder.model.errors import LabkitError
from autograder.model.lab import bundled_root, find_lab
from autograder.report import terminal


@click.command("grade")
@click.argument("lab_name", metavar="LAB")
@click.argument("submissions", required=False, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the results (default LAB-report). In a course, for a copy of them.",
)
@click.option("--workers", type=click.IntRange(1), help="How many at once (default every core).")
@click.option("--unconfined", is_flag=True, help="Let programs read and change all that you can.")
@click.option(
    "--match",
    "matches",
    metavar="WORK=ID[,ID]",
    multiple=True,
    help="In a course: whose a piece of work is, as in moodle-77=s01.",
)
@click.option(
    "--use", "chosen", metavar="VERSION", multiple=True, help="In a course: this version counts."
)
@click.option("--withdraw", is_flag=True, help="In a course: take back these submissions.")
@click.option(
    "--confirm",
    "confirmed",
    metavar="ID",
    multiple=True,
    help="In a course: your marks stand for this student's work as it is now.",
)
@click.option("--forget-marks", is_flag=True, help="In a course: go on after losing the gradebook.")
def command(
    lab_name: str,
    submissions: Path | None,
    out: Path | None,
    workers: int | None,
    unconfined: bool,
    matches: tuple[str, ...],
    chosen: tuple[str, ...],
    withdraw: bool,
    confirmed: tuple[str, ...],
    forget_marks: bool,
) -> None:
    """Grade a class: a folder with one folder for each student, or an LMS download.

    In a course, that work is added to the lab's record, all of which is graded into the gradebook.
    Exits 1 after a grader error, and otherwise 0, whatever the scores.
    """
    course, owners = find_course(), _read_matches(matches)
    if withdraw and not submissions:
        raise click.UsageError("Give --withdraw the download that is to be taken back.")
    if course:
        from autograder.course.grade_command import Decisions, grade_in_course
        from autograder.course.grades import Options

        secrets = None if unconfined else [path for path in (submissions, out) if path]
        options = Options(
            secrets, workers, True, list(map(course.student_id, confirmed)), forget_marks
        )
        decisions = Decisions(owners, chosen, withdraw)
        return grade_in_course(course, course.lab(lab_name), submissions, decisions, out, options)
    if matches or chosen or withdraw or confirmed or forget_marks:
        raise click.UsageError("That option is for a course.")
    lab = find_lab(lab_name)
    if not submissions:
        submissions = bundled_root() / "examples" / lab.name
        if not submissions.is_dir():
            raise LabkitError(f"Say where the work is: labkit grade {lab.name} SUBMISSIONS")
        terminal.echo("No submissions were given, so I am grading the example class.")
    grade_class(lab, submissions, out or Path(f"{lab.name}-report"), workers, not unconfined)


def _read_matches(options: tuple[str, ...]) -> dict[str, list[str]]:
    matches: dict[str, list[str]] = {}
    for text in options:
        work, _, ids = text.rpartition("=")
        students = [student.strip() for student in ids.split(",")]
        if not work or not all(students):
            raise click.UsageError("--match is written as WORK=ID, or as WORK=ID,ID for a team.")
        matches.setdefault(work, []).extend(students)
    return matches
