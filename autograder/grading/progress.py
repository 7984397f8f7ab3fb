"""The progress bar of a long run."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[int, int], None]  # told how many are done, of how many to do


@contextmanager
def progress_bar(doing: str) -> Iterator[Progress]:
    """Silent unless there is a terminal to draw on."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn
    from rich.progress import Progress as Bar

    # Drawn by hand, because workers are forked and a thread must not be running then.
    bar = Bar(
        *Bar.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task, drawn = bar.add_task(doing, total=None), 0.0

    def show(done: int, total: int) -> None:
        nonlocal drawn
        bar.update(task, completed=done, total=total)
        if time.monotonic() - drawn > 0.1 or total - done < 10:
            bar.refresh()
            drawn = time.monotonic()

    with bar:
        yield show
