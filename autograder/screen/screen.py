"""The host's handle on the screen."""

import builtins
import datetime
import math
import time
from collections.abc import Callable
from contextlib import suppress

from autograder.model.limits import Limits
from autograder.model.recording import Event
from autograder.screen.clock import clock, replace_clocks
from autograder.screen.console import keyboard, replace_streams
from autograder.screen.host import Host
from autograder.screen.journal import journal
from autograder.screen.loop import loop
from autograder.screen.threads import replace_threads
from autograder.screen.tk import user
from autograder.screen.tk.canvas import Canvas
from autograder.screen.tk.modules import replace_tkinter
from autograder.screen.tk.surface import open_surfaces


class Screen:
    """Input only queues: as in Tk, the program gets it at its next update.

    `window` is an `Event.window`, or None for the newest open one. Input for a window that is
    not open is lost, as a click on it would be.
    """

    def __init__(self) -> None:
        self._replaced = {module: dict(vars(module)) for module in (time, datetime)}
        self._replaced[builtins] = {"input": input}

    @property
    def limits(self) -> Limits:
        return journal.limits

    @limits.setter
    def limits(self, limits: Limits) -> None:
        journal.limits = limits

    @property
    def main_file(self) -> str:
        """The co_filename whose line numbers go into Item.line and Move.line."""
        return journal.main_file

    @main_file.setter
    def main_file(self, name: str) -> None:
        journal.main_file = name

    @property
    def pause_at(self) -> float:
        return clock.pause_at

    @pause_at.setter
    def pause_at(self, moment: float) -> None:
        clock.pause_at = moment

    @property
    def polled(self) -> set[str]:
        """Gains "click" or "key" when the program polls for one. The host clears it."""
        return loop.polled

    @polled.setter
    def polled(self, kinds: set[str]) -> None:
        loop.polled = kinds

    @property
    def now(self) -> float:
        """Virtual seconds since the start."""
        return clock.now

    @property
    def timers_pending(self) -> bool:
        """Whether `after` has work to come, so that a waiting program will go on by itself."""
        return bool(loop.timers)

    def reset(self) -> None:
        """Put everything back as it was after `install`. Then import graphics afresh."""
        for state in (journal, clock, loop, keyboard):
            state.reset()
        replace_tkinter()
        replace_streams()
        for module, members in self._replaced.items():
            vars(module).update(members)

    def reset_usage(self) -> None:
        journal.drawing_calls = journal.output_characters = 0
        clock.counted_from = clock.idle_since = clock.now

    def drain(self) -> list[Event]:
        """The events since the last drain."""
        if journal.deferred:
            journal.catch_up()
        events, journal.events = journal.events, []
        return events

    def window_id(self, canvas: object) -> int | None:
        if isinstance(canvas, Canvas) and "_tk_drawing" in vars(canvas):
            return canvas._tk_drawing.surface.open()
        return None

    def coordinates(self) -> dict[int, tuple[float, float, float, float]]:
        """For each open window with `setCoords`: x and y at its top left, and each per pixel."""
        found = {}
        for window, surface in open_surfaces.items():
            # graphics.py keeps a Transform there. A program may have put anything in its place.
            transform = vars(surface.owner).get("trans")
            if transform is None:
                continue
            with suppress(AttributeError, KeyError, TypeError, ValueError, OverflowError):
                x, y = float(transform.xbase), float(transform.ybase)
                across, down = float(transform.xscale), -float(transform.yscale)
                if math.isfinite(x + y + across + down) and across and down:
                    found[window] = x, y, across, down
        return found

    def click(self, x: float, y: float, window: int | None = None) -> None:
        """With no window given, it goes to the one that waits or polls for it, if one does."""
        if window is None and (listening := self.window_id(loop.listener)) in open_surfaces:
            window = listening
        self._queue(user.click, window, round(x), round(y), loop.waiting_for == "click")

    def hover(self, x: float, y: float, window: int | None = None) -> None:
        self._queue(user.hover, window, round(x), round(y))

    def press(self, keysym: str, window: int | None = None) -> None:
        self._queue(user.press, window, keysym)

    def close(self, window: int | None = None) -> None:
        """Click the window's close box."""
        self._queue(user.close, window)

    def _queue(self, action: Callable[..., None], window: int | None, *arguments: object) -> None:
        def deliver() -> None:
            key = max(open_surfaces, default=0) if window is None else window
            if key in open_surfaces:
                action(open_surfaces[key], *arguments)

        loop.inputs.append(deliver)

    def type_line(self, text: str) -> None:
        keyboard.lines.append(text)

    def end_input(self) -> None:
        """Once the queued lines are read, input() raises EOFError."""
        keyboard.ended = True

    def fill(self, window: int | None, item_id: int, text: str) -> None:
        """Replace the contents of a text box, at once. Raises LookupError if there is none."""
        user.fill(open_surfaces[window or max(open_surfaces, default=0)], item_id, text)

    def set_date(self, seconds: float) -> None:
        """Make the run begin at this time since 1970, in place of the usual one."""
        clock.start = round(seconds)

    def pass_time(self, seconds: float) -> None:
        """Let time go by while the program waits for a line. This does not pause."""
        clock.idle_since = clock.now = clock.now + seconds


def install(host: Host) -> Screen:
    """Put the screen beneath this process. Call it once, before graphics is imported."""
    journal.host = host
    replace_tkinter()
    replace_clocks()
    vars(time)["sleep"] = loop.sleep
    replace_streams()
    replace_threads()
    return Screen()
