from pathlib import Path

import click

from autograder.authoring.new import new_lab


@click.command("new")
@click.argument("name", metavar="LAB")
def command(name: str) -> None:
    """Start a small working lab, to be changed into your own."""
    lab = new_lab(name, Path.cwd())
    click.echo(f"Solution: {lab.solution}\nChecks:   {lab.public_checks}")
    click.echo(f"Steps:    {lab.folder / 'lab.toml'}\nHandout:  {lab.folder / 'README.md'}")
    click.echo(f"Edit those, then run `labkit build {name}` and `labkit verify {name}`.")
