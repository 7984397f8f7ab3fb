import click

from autograder.authoring.build import build
from autograder.model.lab import find_lab


@click.command("build")
@click.argument("lab")
def command(lab: str) -> None:
    """Generate a lab's skeleton and pictures from its solution."""
    for path in build(find_lab(lab)):
        click.echo(f"Wrote {path}")
