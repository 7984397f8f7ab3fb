from importlib.util import find_spec
from pathlib import Path

import click

from autograder.course.course import find_course
from autograder.model.errors import LabkitError
from autograder.model.lab import find_lab


@click.command("similar")
@click.argument("lab_name", metavar="LAB")
@click.argument("submissions", required=False, type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for the page and pairs.csv (default LAB-similar).",
)
@click.option(
    "--earlier",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="An earlier term's download, folder or course. Repeat it for more terms.",
)
@click.option(
    "--show", type=click.IntRange(1), default=50, help="How many pairs the page shows (default 50)."
)
def command(
    lab_name: str, submissions: Path | None, out: Path | None, earlier: tuple[Path, ...], show: int
) -> None:
    """Rank pairs of similar work, and show their shared passages side by side.

    In a course, with no SUBMISSIONS, it compares the work that counts. It never changes a grade.
    """
    if not find_spec("copydetect"):
        raise LabkitError(
            "Comparing work needs copydetect, which is not installed. Install labkit with its "
            '[course] extra: in labkit\'s own folder, pip install ".[course]"'
        )
    from autograder.similarity.command import compare_class

    course = find_course()
    lab = course.lab(lab_name) if course else find_lab(lab_name)
    compare_class(lab, course, submissions, earlier, out or Path(f"{lab.name}-similar"), show)
