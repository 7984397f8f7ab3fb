from importlib.util import find_spec
from pathlib import Path

import click

from autograder.cli._input_options import input_options
from autograder.files.archives import is_archive
from autograder.model.errors import LabkitError
from autograder.record.one_program import record_program
from autograder.runner.script import Script

# That edition has no gallery and no confinement: as with `labkit check`, the program is one's own.
_IS_STUDENT_EDITION = find_spec("autograder.record.gallery") is None
_HELP = "Run any graphics.py program with no display, and save pictures and a replay."
if not _IS_STUDENT_EDITION:
    _HELP += "\n\nGiven a class's folder or an LMS download, make one gallery of everyone's."


@click.command("record", help=_HELP)
@click.argument("program", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="For the results.",
)
@input_options
@click.option(
    "--workers",
    type=click.IntRange(1),
    help="How many at once (default every core).",
    hidden=_IS_STUDENT_EDITION,
)
@click.option(
    "--unconfined",
    is_flag=True,
    help="Let programs read and change all that you can.",
    hidden=_IS_STUDENT_EDITION,
)
def command(
    program: Path,
    out: Path,
    script: Script | None,
    seed: int,
    workers: int | None,
    unconfined: bool,
) -> None:
    confined = not (unconfined or _IS_STUDENT_EDITION)
    if not program.is_dir() and not is_archive(program.name):
        record_program(program, out, script or Script(), seed, confined)
    elif _IS_STUDENT_EDITION:
        raise LabkitError(f"{program} is not a Python file. Name the program that you want to run.")
    else:
        from autograder.record.gallery import record_class

        record_class(program, out, script, seed, confined, workers)
