"""`labkit check --watch`: check again whenever the work is saved."""

import click
import watchfiles

from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.report import terminal
from autograder.report.escape_codes import obeys_escape_codes
from autograder.student.check import check


def watch(lab: Lab, step: str | None) -> None:
    editable = {lab.folder / name for name in lab.settings.editable}

    def is_work(_: watchfiles.Change, path: str) -> bool:
        return path.endswith(".py") or lab.folder / path in editable

    # The first, empty batch comes once the watcher is live, so no save is missed.
    batches = watchfiles.watch(
        lab.folder, watch_filter=is_work, rust_timeout=100, yield_on_timeout=True
    )
    for count, changes in enumerate(batches):
        if changes or not count:
            if obeys_escape_codes():
                click.clear()
            try:
                check(lab, step)
            except LabkitError as error:
                terminal.echo(str(error))
            terminal.echo("\nWatching: save your file to check again. Ctrl-C stops.")
