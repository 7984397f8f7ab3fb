from pathlib import Path

import click

from autograder.course.course import find_course
from autograder.grading.choosing import own_names
from autograder.grading.classes import open_class
from autograder.grading.finding import find_handins
from autograder.grading.progress import progress_bar
from autograder.grading.telling import tell_ignored, tell_outcome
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
    metavar="WORK=ID",
    multiple=True,
    help="In a course: whose a piece of unmatched work is, as in moodle-77=s01.",
)
def command(
    lab_name: str,
    submissions: Path | None,
    out: Path | None,
    workers: int | None,
    unconfined: bool,
    matches: tuple[str, ...],
) -> None:
    """Grade a class: a folder with one folder for each student, or an LMS download.

    In a course, that work is added to submitted/, all of which is graded into the gradebook.
    Exits 0 when everyone was graded, whatever the scores.
    """
    course = find_course()
    told = {work: student for work, _, student in (each.partition("=") for each in matches)}
    if told and not (course and all(told.values())):
        raise click.UsageError("--match is for a course, and is written as WORK=ID.")
    if course:
        from autograder.course.grade import grade_in_course

        lab = course.lab(lab_name)
        return grade_in_course(course, lab, submissions, told, out, workers, not unconfined)
    lab = find_lab(lab_name)
    out = out or Path(f"{lab.name}-report")
    if not submissions:
        submissions = bundled_root() / "examples" / lab.name
        if not submissions.is_dir():
            raise LabkitError(f"Say where the work is: labkit grade {lab.name} SUBMISSIONS")
        terminal.echo("No submissions were given, so I am grading the example class.")
    found = find_handins(submissions, out, own_names(lab))
    tell_ignored(found.ignored)
    with open_class(lab, found.handins, out) as graded:
        with progress_bar("Grading") as progress:
            graded.grade(None if unconfined else [submissions], workers, progress)
        tell_outcome(graded, graded.publish())
