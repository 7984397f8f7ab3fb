"""The frogs checks as an instructor would write them for real Tk. Each is one of CHECKS.

They have fewer inputs and trials than labkit's, which favours the peers.
"""

import builtins
import contextlib
import io
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

if os.environ.get("NO_SLEEP"):
    time.sleep = lambda seconds: None


@contextlib.contextmanager
def opened(width: int = 700) -> Iterator[tuple[Any, Any]]:
    import frogs
    from graphics import GraphWin

    window = GraphWin("Check", width, 600)
    yield frogs, window
    window.close()


def lined_up(frogs: Any, window: Any) -> Any:
    frog_list = frogs.create_frogs(window)
    frogs.move_to_starting_line(frog_list, 120, window.getWidth())
    return frog_list


def lines(width: int) -> None:
    with opened(width) as (frogs, window):
        frogs.draw_racing_lines(window, 90, 430)
        assert {window.coords(item)[1] for item in window.find_all()} >= {90, 430}


def creation(width: int) -> None:
    with opened(width) as (frogs, window):
        assert len({frog.config["fill"] for frog in frogs.create_frogs(window)}) == 4


def line_up(width: int) -> None:
    with opened(width) as (frogs, window):
        xs = [frog.getCenter().getX() for frog in lined_up(frogs, window)]
        assert all(0 < left < right < width for left, right in pairwise(xs))


def race(end: int) -> None:
    with opened() as (frogs, window):
        frogs.race(frog_list := lined_up(frogs, window), end)
        assert max(frog.getLeftFoot().getY() for frog in frog_list) >= end


def winner(index: int) -> None:
    with opened() as (frogs, window):
        (frog_list := lined_up(frogs, window))[index].move(0, 50)
        assert frogs.winner(frog_list) == index + 1


def main(guess: str) -> None:
    from unittest.mock import patch

    with (
        opened() as (frogs, _),
        patch.multiple(frogs, race=lambda *_: None, winner=lambda _: 2),
        patch.object(frogs.GraphWin, "checkMouse", lambda _: True),
        patch.object(builtins, "input", side_effect=["5", guess]),
        contextlib.redirect_stdout(io.StringIO()) as said,
    ):
        frogs.main()
    assert ("congrat" in said.getvalue().lower()) == (guess == "2")


CHECKS: list[Callable[[], None]] = [
    *(partial(check, width) for check in (lines, creation, line_up) for width in (600, 800, 990)),
    *(partial(race, end) for end in (320, 320, 320)),
    *(partial(winner, index) for index in range(4)),
    *(partial(main, guess) for guess in "1234"),
]
