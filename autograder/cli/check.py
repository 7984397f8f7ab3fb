from contextlib import suppress
from pathlib import Path

import click

from autograder.student.check import check, known_step, lab_here


@click.command("check")
@click.argument("step", required=False)
@click.option("--watch", is_flag=True, help="Check again each time the file is saved.")
def command(step: str | None, watch: bool) -> None:
    """Check the lab in this folder. Exits 1 until every checked step passes."""
    lab = lab_here(Path.cwd())
    step = step and known_step(lab, step)
    if watch:
        from autograder.student import watch as watcher

        with suppress(KeyboardInterrupt):
            watcher.watch(lab, step)
    elif not check(lab, step).is_finished:
        raise SystemExit(1)
