from pathlib import Path

import click

from autograder.files.archives import is_archive
from autograder.record.gallery import record_class, record_program
from autograder.record.script import Script, click_at, key_called, read_cues, typed


@click.command("record")
@click.argument("program", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="For the results.",
)
@click.option("--seed", default=0, help="As random.seed(N) before the first line.", metavar="N")
@click.option("--click", "clicks", multiple=True, metavar="X,Y", help="For the next getMouse.")
@click.option("--key", "keys", multiple=True, metavar="KEYSYM", help="For the next getKey.")
@click.option("--type", "lines", multiple=True, metavar="LINE", help="For the next input().")
@click.option(
    "--script",
    "script_file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A file of timed input, with lines such as `1.5 key Left`.",
)
@click.option("--workers", type=click.IntRange(1), help="How many at once (default every core).")
@click.option("--unconfined", is_flag=True, help="Let programs read and change all that you can.")
def command(
    program: Path,
    out: Path,
    seed: int,
    clicks: tuple[str, ...],
    keys: tuple[str, ...],
    lines: tuple[str, ...],
    script_file: Path | None,
    workers: int | None,
    unconfined: bool,
) -> None:
    """Run any graphics.py program with no display, and save pictures and a replay.

    Given a class's folder or an LMS download, make one gallery of everyone's.
    """
    queued = (*map(click_at, clicks), *map(key_called, keys), *map(typed, lines))
    script = Script(queued, read_cues(script_file) if script_file else ())
    if program.is_dir() or is_archive(program.name):
        given = script if queued or script_file else None
        record_class(program, out, given, seed, not unconfined, workers)
    else:
        record_program(program, out, script, seed, not unconfined)
