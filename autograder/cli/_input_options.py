"""The options that give a program its input, for `record` and `new`."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from autograder.runner.script import Script, click_at, key_called, read_cues, typed


def input_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command `seed`, and a `script` that is None if no input was given."""

    @click.option("--seed", default=0, help="As random.seed(N) before the first line.", metavar="N")
    @click.option("--click", "clicks", multiple=True, metavar="X,Y", help="For the next getMouse.")
    @click.option("--key", "keys", multiple=True, metavar="KEYSYM", help="For the next getKey.")
    @click.option("--type", "lines", multiple=True, metavar="LINE", help="For the next input().")
    @click.option(
        "--script",
        "file",
        type=click.Path(exists=True, dir_okay=False, path_type=Path),
        help="A file of timed input, with lines such as `1.5 key Left`.",
    )
    @wraps(command)
    def with_script(
        clicks: list[str], keys: list[str], lines: list[str], file: Path | None, **others: Any
    ) -> None:
        queued = (*map(click_at, clicks), *map(key_called, keys), *map(typed, lines))
        script = Script(queued, read_cues(file) if file else ())
        command(script=script if queued or file else None, **others)

    return with_script
