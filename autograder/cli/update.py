from pathlib import Path

import click

from autograder.student.update import update


@click.command("update")
@click.argument("pack", required=False, type=Path)
def command(pack: Path | None) -> None:
    """Fetch new labs, corrections and feedback. Your own work is never overwritten.

    PACK is a lab's zip, or the course's folder in the exchange.
    """
    raise SystemExit(0 if update(Path.cwd(), pack) else 1)
