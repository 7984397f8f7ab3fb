"""The `labkit` command. Each module here holds one thin subcommand, named `command`."""

import atexit
import gc
import importlib
import pkgutil
from typing import Any

import click

from autograder.model.errors import LabkitError
from autograder.report.text import safe


class _Commands(click.Group):
    """Imports only the subcommand that is run, and offers only those that are installed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(__path__)
        return sorted(module.name for module in modules if not module.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        _collect_garbage_less()
        try:
            return super().invoke(ctx)
        except LabkitError as error:
            raise click.ClickException(safe(str(error))) from None
        except OSError as problem:
            if isinstance(problem, BrokenPipeError):
                raise
            cause = (
                f"I could not use {problem.filename or 'a file'}: {problem.strerror or problem}."
            )
            raise click.ClickException(safe(cause)) from None


def _collect_garbage_less() -> None:
    """Most of labkit's objects are its imports, which last, so searching them is wasted time."""
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)  # Python would search them all once more as it ends


@click.group("labkit", cls=_Commands)
def main() -> None:
    """Labs and an autograder for graphics.py."""
