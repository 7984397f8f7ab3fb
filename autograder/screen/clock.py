"""Virtual time, and the replacements for the standard library's clocks."""

import copyreg
import datetime
import math
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from autograder.screen.journal import journal

START = 1_756_720_800  # Monday 1 September 2025, 10:00 UTC
UPTIME = 1000  # what the monotonic clocks read at the start
STEP = 0.0001  # the cost of a screen update, a poll or a reading
# A program that only polls is waiting, so its steps grow with the time that it has waited.
IDLE_SHARE = 0.02
LONGEST_STEP = 0.05
OVERDUE = 0.1


class Clock:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.start, self.now = START, 0.0
        self.pause_at = math.inf
        self.counted_from = 0.0
        self.idle_since = 0.0
        self._paused_for: float | None = None

    def sleep(self, seconds: float) -> None:
        if seconds < STEP:
            self.tick()
        else:
            self.advance(seconds)
            self.idle_since = self.now

    def tick(self) -> float:
        """Charge for a poll or a reading, and return the time."""
        self.advance(self._idle_step())
        return self.now

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """For our own use of libraries, whose imports read the clock in a first run only."""
        before, self.pause_at = dict(vars(self)), math.inf
        try:
            yield
        finally:
            vars(self).update(before)

    def charge_update(self, drew: bool) -> None:
        """Charge for a screen update.

        It may be one of several that make up a frame of an animation, so it pauses only in a
        program that does not sleep, poll or read the clock soon after `pause_at`.
        """
        if drew:
            self.idle_since = self.now = self.now + STEP
        elif self.now < self.pause_at:
            self.now = min(self.now + self._idle_step(), self.pause_at)
        else:
            self.now += self._idle_step()
        if self.now >= self.pause_at + OVERDUE:
            self.advance(0)
        elif self.now - self.counted_from > journal.limits.virtual_seconds:
            self._run_to(self.now)

    def advance(self, seconds: float) -> None:
        end = self.now + seconds
        # Code that the host runs during a pause does not set off the same pause again.
        while self.pause_at <= end and self.pause_at != self._paused_for:
            outer, self._paused_for = self._paused_for, self.pause_at
            try:
                self._run_to(self.pause_at)
                journal.catch_up()
                journal.host.pause("time")
                if self.pause_at == self._paused_for:
                    break
            finally:
                self._paused_for = outer
        self._run_to(end)

    def _run_to(self, moment: float) -> None:
        last = self.counted_from + journal.limits.virtual_seconds
        if moment > last:
            self.now = max(self.now, last)
            journal.host.exceeded("virtual_seconds")
        if moment > self.now:
            self.now = moment

    def _idle_step(self) -> float:
        step = (self.now - self.idle_since) * IDLE_SHARE
        return STEP if step < STEP else step if step < LONGEST_STEP else LONGEST_STEP


clock = Clock()


def wall_time() -> float:
    return clock.start + clock.tick()


def replace_clocks() -> None:
    """Make `time` and `datetime` read the virtual clock. The event loop replaces `sleep`."""
    if hasattr(time, "tzset"):
        os.environ["TZ"] = "UTC0"
        time.tzset()
    localtime, asctime, strftime = time.localtime, time.asctime, time.strftime

    def of_seconds(real: Callable[[float], object]) -> Callable[..., object]:
        return lambda seconds=None, /: real(wall_time() if seconds is None else seconds)

    replacements: dict[str, Callable[..., object]] = {
        "time": wall_time,
        "time_ns": lambda: clock.start * 10**9 + round(clock.tick() * 1e9),
        "localtime": of_seconds(localtime),
        "gmtime": of_seconds(time.gmtime),
        "ctime": of_seconds(time.ctime),
        "asctime": lambda *when: asctime(*when or [localtime(wall_time())]),
        "strftime": lambda form, *when: strftime(form, *when or [localtime(wall_time())]),
    }
    for name in ("monotonic", "perf_counter"):
        replacements[name] = lambda: UPTIME + clock.tick()
        replacements[name + "_ns"] = lambda: round((UPTIME + clock.tick()) * 1e9)
    for name, function in replacements.items():
        function.__name__ = function.__qualname__ = name
        # Like the built-in function, it must not become a method when stored in a class.
        setattr(time, name, staticmethod(function))
    vars(datetime).update(date=_stand_in(datetime.date), datetime=_stand_in(datetime.datetime))


def _stand_in(real: Any) -> type:
    """A subclass of date or datetime that reads the virtual clock and passes for the original."""

    class SameKind(type):
        def __instancecheck__(cls, value: object) -> bool:
            return cls.__subclasscheck__(type(value))

        def __subclasscheck__(cls, other: type) -> bool:
            return type.__subclasscheck__(real if cls is made else cls, other)

    def now(cls: Any, tz: datetime.tzinfo | None = None) -> Any:
        return cls.fromtimestamp(wall_time(), tz)

    members: dict[str, object] = {
        "__module__": "datetime",
        "__slots__": (),
        "__repr__": lambda self: "datetime." * (type(self) is made) + real.__repr__(self),
        "today": classmethod(lambda cls: cls.fromtimestamp(wall_time())),
    }
    if hasattr(real, "now"):
        members["now"] = classmethod(now)
        members["utcnow"] = classmethod(
            lambda cls: now(cls, datetime.timezone.utc).replace(tzinfo=None)
        )
    made: type = SameKind(real.__name__, (real,), members)
    copyreg.pickle(real, lambda value: (made, value.__reduce__()[1]))
    return made
