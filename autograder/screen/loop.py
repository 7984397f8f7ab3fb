"""Tk's event loop: queued input, timers, screen updates, and knowing when a program waits."""

import functools
import sys
import time
from collections import deque
from collections.abc import Callable
from types import CodeType, FrameType, FunctionType
from typing import Any

from autograder.model.recording import Frame
from autograder.screen.clock import clock
from autograder.screen.host import Wanted
from autograder.screen.journal import journal

IDLE_WAIT = 0.1  # as long as graphics.py sleeps between looks for a click
_real_sleep = time.sleep


class Loop:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.inputs: deque[Callable[[], None]] = deque()
        self.timers: dict[str, tuple[float, Callable[[], object]]] = {}
        self.before_next_update: list[Callable[[], None]] = []
        self.polled: set[str] = set()
        self.waiting_for: Wanted | None = None
        self.listener: object = None  # the window that last waited or polled for a click
        self._took_input = False
        self._waits: dict[CodeType, Wanted] = {}
        self._wait_names: set[str] = set()
        self._last_look: tuple[FrameType, int] | None = None

    def update(self) -> None:
        while self.before_next_update:
            self.before_next_update.pop()()
        self._took_input = bool(self.inputs)
        while self.inputs:
            self.inputs.popleft()()
        if self.timers:
            self._run_timers()
        if not self.repaint():
            clock.charge_update(drew=False)

    def repaint(self, may_wait: bool = True) -> bool:
        if journal.deferred:
            journal.catch_up(may_wait)
        if not journal.changed:
            return False
        journal.changed = False
        journal.events.append(Frame(clock.now))
        clock.charge_update(drew=True)
        return True

    def add_timer(self, seconds: float, action: Callable[[], object]) -> str:
        name = f"after#{journal.next_number('timer')}"
        self.timers[name] = (clock.now + seconds, action)
        return name

    def _run_timers(self) -> None:
        due = [name for name, (moment, _) in self.timers.items() if moment <= clock.now]
        for name in sorted(due, key=lambda name: self.timers[name][0]):
            if timer := self.timers.pop(name, None):
                timer[1]()

    def run_until(self, done: Callable[[], bool]) -> None:
        """Handle events, as mainloop and wait_window do."""
        while not done():
            self.update()
            if done() or self._took_input:
                continue
            self._ask_host("event")
            if not self.inputs:
                soonest = min((moment for moment, _ in self.timers.values()), default=None)
                clock.sleep(IDLE_WAIT if soonest is None else min(soonest - clock.now, IDLE_WAIT))

    def sleep(self, seconds: Any, /) -> None:
        """Stands in for time.sleep."""
        is_number = isinstance(seconds, float) or hasattr(type(seconds), "__index__")
        if not (is_number and 0 <= seconds < 2**63 / 1e9):
            _real_sleep(seconds)  # raises, in this Python's own words
        self.sleep_in(sys._getframe(1), float(seconds))

    def sleep_in(self, caller: FrameType, seconds: float) -> None:
        self._last_look = None
        code = caller.f_code
        if code.co_name in self._wait_names and code in self._waits:
            if self._waits[code] == "click":
                self.listener = caller.f_locals.get(code.co_varnames[0])
            self._ask_host(self._waits[code])
        clock.sleep(seconds)

    def look(self, caller: FrameType) -> None:
        """A widget's update(). Some copies of graphics.py wait by calling it with no sleep."""
        code = caller.f_code
        if code.co_name in self._wait_names and code in self._waits:
            place = (caller, caller.f_lasti)
            if place == self._last_look:
                self.sleep_in(caller, IDLE_WAIT)
            self._last_look = place
        self.update()

    def _ask_host(self, wanted: Wanted) -> None:
        if self.inputs or self._took_input:
            self._took_input = False
            return
        self.repaint(may_wait=False)
        outer, self.waiting_for = self.waiting_for, wanted
        try:
            journal.host.pause(wanted)
        finally:
            self.waiting_for = outer

    def watch(self, window_class: type) -> None:
        """Find getMouse, checkKey and their like in GraphWin, whichever copy defines it."""
        for name, method in list(vars(window_class).items()):
            words = name.lower()
            is_mouse = "mouse" in words or "click" in words
            if not isinstance(method, FunctionType) or not (is_mouse or "key" in words):
                continue
            wanted: Wanted = "click" if is_mouse else "key"
            if words.startswith("check"):
                setattr(window_class, name, self._as_poll(method, wanted))
            elif words.startswith(("get", "wait")) and "update" in method.__code__.co_names:
                self._waits[method.__code__] = wanted
                self._wait_names.add(method.__code__.co_name)

    def _as_poll(self, method: Callable[..., object], wanted: Wanted) -> Callable[..., object]:
        # Wrapped, because some copies poll without calling tkinter at all.
        @functools.wraps(method)
        def poll(window: object, /, *arguments: object, **keywords: object) -> object:
            self.polled.add(wanted)
            if wanted == "click":
                self.listener = window
            clock.tick()
            return method(window, *arguments, **keywords)

        return poll


loop = Loop()
