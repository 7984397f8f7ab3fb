"""The events of this process's run, and the counts toward its limits."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import NoReturn

from autograder.model.limits import Limits
from autograder.model.recording import Drawing, Event
from autograder.screen.host import Host


class Journal:
    host: Host

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.limits = Limits()
        self.main_file = ""
        self.events: list[Event] = []
        self.drawing_calls = 0
        self.output_characters = 0
        self.changed = False  # since the last frame
        # Changes that are costly to describe wait here. Each is told whether it may wait longer.
        self.deferred: dict[Callable[[bool], None], None] = {}

        self._numbers: dict[str, int] = {}

    def next_number(self, kind: str) -> int:
        """1, 2, 3 and so on, for naming things of this kind."""
        number = self._numbers[kind] = self._numbers.get(kind, 0) + 1
        return number

    def count_call(self) -> None:
        self.drawing_calls += 1
        if self.drawing_calls > self.limits.drawing_calls:
            self.host.exceeded("drawing_calls")

    def draw(self, event: Drawing) -> None:
        self.events.append(event)
        self.changed = True

    def catch_up(self, may_wait: bool = False) -> None:
        deferred, self.deferred = self.deferred, {}
        for record in deferred:
            record(may_wait)

    def line(self) -> int:
        """The innermost line of the main file that is running now, or 0."""
        main_file = self.main_file
        frame: FrameType | None = sys._getframe(2)
        while frame:
            if frame.f_code.co_filename == main_file:
                return frame.f_lineno or 0
            frame = frame.f_back
        return 0


journal = Journal()


def unsupported(what: str) -> NoReturn:
    journal.host.unsupported(printable(what))


def printable(text: str) -> str:
    """The text without lone surrogates, which JSON cannot carry."""
    return text if text.isascii() else text.encode(errors="replace").decode()
