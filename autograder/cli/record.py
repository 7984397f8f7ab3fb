from pathlib import Path

import click

from autograder.cli._input_options import input_options
from autograder.files.archives import is_archive
from autograder.record.gallery import record_class, record_program
from autograder.runner.script import Script


@click.command("record")
@click.argument("program", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="For the results.",
)
@input_options
@click.option("--workers", type=click.IntRange(1), help="How many at once (default every core).")
@click.option("--unconfined", is_flag=True, help="Let programs read and change all that you can.")
def command(
    program: Path,
    out: Path,
    script: Script | None,
    seed: int,
    workers: int | None,
    unconfined: bool,
) -> None:
    """Run any graphics.py program with no display, and save pictures and a replay.

    Given a class's folder or an LMS download, make one gallery of everyone's.
    """
    if program.is_dir() or is_archive(program.name):
        record_class(program, out, script, seed, not unconfined, workers)
    else:
        record_program(program, out, script or Script(), seed, not unconfined)
