from pathlib import Path

import click

from autograder.report import terminal
from autograder.student.check import lab_here
from autograder.student.hint import next_hints


@click.command("hint")
@click.argument("step", required=False)
def command(step: str | None) -> None:
    """Give the next hint for a step, or for the first unfinished one."""
    terminal.echo(next_hints(lab_here(Path.cwd()), step))
