from pathlib import Path

import click

from autograder.authoring.new import new_lab
from autograder.authoring.verify import verify
from autograder.cli._input_options import input_options
from autograder.drafting.draft import draft_lab
from autograder.model.lab import Lab
from autograder.report.terminal import echo
from autograder.runner.script import Script


@click.command("new")
@click.argument("name", metavar="LAB")
@click.option(
    "--from",
    "program",
    type=click.Path(exists=True, path_type=Path),
    help="Your own solution: a file or a folder. It is run unconfined.",
)
@input_options
def command(name: str, program: Path | None, script: Script | None, seed: int) -> None:
    """Make a lab from your own program, or start a small one to change."""
    if program is None:
        if script:
            raise click.UsageError("Input is for the program that --from names.")
        _tell_files(new_lab(name, Path.cwd()))
        echo(f"Edit those, then run `labkit build {name}` and `labkit verify {name}`.")
        return
    lab, notes = draft_lab(name, program, script, seed, Path.cwd())
    _tell_files(lab)
    for note in notes:
        echo(note)
    problems, _ = verify(lab, seeds=3)
    for problem in problems:
        echo(f"- {problem}")
    if problems:
        echo(f"Mend those, then run `labkit build {name}` and `labkit verify {name}`.")
        raise SystemExit(1)
    echo(f"{name}: verified, with the steps {', '.join(lab.step_names)}.")
    echo("The handout has only examples so far. Add the rule behind each before you release it.")
    echo(f"Grade a class with `labkit grade {name} FOLDER`.")


def _tell_files(lab: Lab) -> None:
    echo(f"Solution: {lab.solution}")
    if lab.settings.has_checks:
        echo(f"Checks:   {lab.public_checks}")
    echo(f"Steps:    {lab.folder / 'lab.toml'}\nHandout:  {lab.folder / 'README.md'}")
