from pathlib import Path

import click

from autograder.course.course import course_here
from autograder.marking.command import take_marks, write_pages
from autograder.marking.split import read_split


@click.command("mark")
@click.argument("name", metavar="LAB")
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--split", metavar="NAME,NAME", help="A page for each assistant, or NAME=SECTION.")
@click.option("--evenly", is_flag=True, help="Split evenly, although the roster has sections.")
@click.option("--anonymous", is_flag=True, help="Hide the students' names and ids.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the pages (default marking/).",
)
@click.option("--overwrite", is_flag=True, help="Let FILES replace other marks in the gradebook.")
def command(
    name: str,
    files: tuple[Path, ...],
    split: str | None,
    evenly: bool,
    anonymous: bool,
    out: Path | None,
    overwrite: bool,
) -> None:
    """Write pages for marking by eye or, given FILES, take their marks into the gradebook.

    Exits 1 if any row of those files was not applied.
    """
    if files and (split or evenly or anonymous or out):
        raise click.UsageError("Those options are for writing pages, so give no FILES.")
    if overwrite and not files:
        raise click.UsageError("--overwrite goes with FILES.")
    course = course_here()
    lab = course.lab(name)
    if not files:
        assistants = {} if split is None else read_split(split)
        write_pages(course, lab, assistants, evenly, anonymous, out or course.folder / "marking")
    elif not take_marks(course, lab, files, overwrite):
        raise SystemExit(1)
