"""Plays a program in real time, for a person at a browser's page."""

import random
import time
from typing import Any

import msgspec
from msgspec.structs import replace

from autograder import browser
from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.model.recording import Drawing, Frame, Printed, Typed
from autograder.model.scene import Scene
from autograder.report.reel import change_of
from autograder.report.text import safe
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner
from autograder.runner.session import Session
from autograder.screen.loop import IDLE_WAIT
from autograder.screen.tk.regions import bbox

MOST_SHAPES = 20_000  # at once; with more, the page would be too slow to stop the program
_SLICE = 1 / 60  # the seconds of its own time for which the program runs between two looks
_MOST_LAG = 0.1  # a program that falls further behind does not hurry to catch up
_MOST_CHARACTERS = 20_000  # of one look's printing
_ENDLESS = 10**9
_decode_inputs = msgspec.json.Decoder(list[wire.Input]).decode


class TooManyShapes(Exception):
    pass


def play(runner: Runner, program: Program, limits: Limits) -> wire.Raised | None:
    """Run it to its end, and return the error that ended it, if one did. Raises Halt."""
    limits = replace(
        limits,
        drawing_calls=_ENDLESS,
        output_characters=_ENDLESS,
        virtual_seconds=_ENDLESS,
        cpu_seconds=_ENDLESS,
        reply_mb=_ENDLESS,
    )
    session = runner.start(program, limits, random.getrandbits(31), live_from=time.time())
    page, clock = _Page(session), _Clock()
    request: wire.Request = wire.RunFile(_SLICE)
    while True:
        try:
            outcome = session.request(request).outcome
        finally:
            page.show()
        if not isinstance(outcome, wire.Paused):
            return outcome if isinstance(outcome, wire.Raised) else None
        if outcome.wanted == "line":
            inputs = page.wait_for_line()
            session.request(wire.Resume([], clock.now(), patient=True))
        else:
            inputs = page.inputs(clock.until(session.now), outcome.wanted)
        ahead = 0.0 if outcome.wanted in ("time", "line") else IDLE_WAIT
        if outcome.wanted != "line" and any(given.kind == outcome.wanted for given in inputs):
            # graphics.py sleeps before and after it takes a click or a key. The player need not
            # sit that out.
            ahead = 2 * IDLE_WAIT
            clock.set(session.now + ahead)
        request = wire.Resume(inputs, session.now + ahead + _SLICE)


class _Clock:
    """Real time, counted as the program counts its own."""

    def __init__(self) -> None:
        self.set(0)

    def set(self, now: float) -> None:
        self._began = time.monotonic() - now

    def now(self) -> float:
        return time.monotonic() - self._began

    def until(self, moment: float) -> float:
        """The seconds left until then."""
        if self.now() > moment + _MOST_LAG:
            self.set(moment)
        return max(0, moment - self.now())


class _Page:
    """Sends the page what there is to see, and takes what the player does."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._unshown: list[Drawing] = []  # since the last screen update
        self._boxes: list[dict[str, Any]] = []
        self._taken = 0

    def show(self) -> None:
        changes: list[object] = []
        speech: list[tuple[str, str]] = []
        for event in self._session.take_events():
            if isinstance(event, Drawing):
                self._unshown.append(event)
            elif isinstance(event, Frame):
                changes += map(change_of, self._unshown)
                self._unshown = []
            elif isinstance(event, Printed):
                speech.append(("printed", event.text))
            elif isinstance(event, Typed):
                speech.append(("typed", f"{event.text}\n"))
        scene = self._session.scene
        if sum(len(window.items) for window in scene.windows.values()) > MOST_SHAPES:
            raise TooManyShapes
        boxes = _text_boxes(scene)
        if changes or speech or boxes or self._boxes:
            self._boxes = boxes
            _tell("frame", changes=changes, speech=_last_of(speech), boxes=boxes, taken=self._taken)

    def inputs(self, seconds: float, wanted: str) -> list[wire.Input]:
        """What the player has done once this time has passed, or once they do what is wanted."""
        inputs = _decode_inputs(browser.wait_for("inputs", seconds, wanted))
        self._taken += len(inputs)
        # The program may have taken a text box away while the player typed in it.
        boxes = {(box["window"], box["item"]) for box in self._boxes}
        return [one for one in inputs if one.kind != "fill" or (one.window, one.item) in boxes]

    def wait_for_line(self) -> list[wire.Input]:
        _tell("asking")
        inputs: list[wire.Input] = []
        while not any(given.kind == "line" for given in inputs):
            inputs += self.inputs(60, "line")
        return inputs


def _text_boxes(scene: Scene) -> list[dict[str, Any]]:
    """The page lays a real text box over each, which any keyboard can type in."""
    return [
        {"window": window.id, "item": item.id, "box": bbox(item), "text": item.text}
        for window in scene.windows.values()
        if not window.closed
        for item in window.items.values()
        if item.widget == "entry" and not item.hidden
    ]


def _last_of(speech: list[tuple[str, str]]) -> list[tuple[str, str]]:
    kept: list[tuple[str, str]] = []
    room = _MOST_CHARACTERS
    for kind, text in reversed(speech):
        if room > 0:
            kept.append((kind, safe(text[-room:])))
            room -= len(text)
    return kept[::-1]


def _tell(kind: str, **facts: object) -> None:
    browser.call("tell", msgspec.json.encode({"kind": kind, **facts}).decode())
