"""A call into the student's program that is under way: look at it, give it input, let it go on."""

from collections.abc import Callable, Sequence
from typing import Any

from autograder.checks import wording
from autograder.checks.call_record import CallRecord
from autograder.checks.connection import Connection
from autograder.checks.failure import CheckFailed
from autograder.checks.pictures.figures import Figure, Shape
from autograder.checks.views import View
from autograder.model.scene import Item
from autograder.runner import protocol as wire
from autograder.runner.session import Halt

Target = tuple[float, float] | Item | Shape | Figure
_MOST_NUDGES = 2000
_MOST_LINES = 3


class Run(CallRecord):
    """A call or a whole program that is under way.

    Example:
        run = student.start_program()
        run.click(run.window.at(0.5, 0.5))
        expect(run.window).to_show(circle())
    """

    def __init__(self, connection: Connection, name: str = "", description: str = "") -> None:
        super().__init__(name, description, connection.session.recording)
        self.waiting_for: str | None = None  # "click", "key", "line" or "event" (in mainloop)
        self.polls: set[str] = set()  # what it asked checkMouse or checkKey for, lately
        self._connection = connection
        self._inputs: list[wire.Input] = []
        self._nudges = 0
        if description:  # only calls of the student's own code have one
            connection.note("call", name, description)

    @property
    def _now(self) -> float:
        return self._connection.session.now

    @property
    def window(self) -> View:
        """The last window opened, as in `expect(run.window).to_show(circle())`.

        The check fails if there is none.
        """
        windows = list(self._connection.scene.windows)
        if not windows:
            message = "I expected it to open a window, but it did not."
            if self.waiting_for == "line":
                message = "I expected it to open a window, but it asked for input in the terminal."
            raise CheckFailed("No window", message, "Make a `GraphWin`, and draw in that.")
        return View(self._connection, windows[-1])

    def wait(self, seconds: float) -> None:
        """Let this much virtual time pass, or less if the call ends, as in `run.wait(2)`."""
        self._resume(seconds, patient=True)

    def settle(self, within: float = 5) -> None:
        """Go on until it waits for input, ends or runs out of time, as in `run.settle(30)`."""
        self._resume(within, patient=False)

    def until(self, condition: Callable[[], object], within: float, every: float = 0.05) -> bool:
        """Go on until the condition holds, and say whether it did in time.

        Example:
            assert run.until(lambda: window.find(text("go")), within=10)
        """
        deadline = self._now + within
        while not condition():
            if self.finished or self._now >= deadline:
                return False
            self.wait(every)
        return True

    def click(self, target: Target, window: View | None = None, wait: float = 0.3) -> None:
        """Click and let `wait` seconds pass. With wait=0 the next input comes at the same time.

        Example:
            run.click((40, 60))
            run.click(expect(window).to_show(text("quit")))
        """
        self._point("click", target, window, wait)

    def hover(self, target: Target, window: View | None = None, wait: float = 0.3) -> None:
        """Move the mouse without clicking, as in `run.hover((40, 60))`."""
        self._point("hover", target, window, wait)

    def press(self, keysym: str, window: View | None = None, wait: float = 0.3) -> None:
        """Press the key that Tk has this name for, as in `run.press("Left")`."""
        self._give(wire.Input("key", window.id if window else None, keysym), wait)

    def fill(self, text_box: Item, text: str, window: View | None = None) -> None:
        """Replace what a text box holds, just before the next click or key.

        Example:
            run.fill(window.text_boxes[0], "212")
        """
        self._give(wire.Input("fill", window.id if window else None, text, item=text_box.id), 0)

    def close(self, window: View | None = None, wait: float = 1) -> None:
        """Press the window's close box, as in `run.close()`."""
        self._give(wire.Input("close", window.id if window else None), wait)

    def type(self, line: str) -> None:
        """Type a line in the terminal, and go on until it waits again, as in `run.type("3")`."""
        self.typed.append(line)
        self._queue(wire.Input("line", text=line))
        self.settle(1)

    def reach_question(self, within: float = 600, stop: Callable[[], object] = bool) -> bool:
        """Click past any waits until it asks in the terminal. False if it does not.

        Example:
            if run.reach_question():
                run.type("yes")
        """
        deadline, stride = self._now + within, 1.0
        while self.waiting_for != "line":
            late = self._now >= deadline or self._nudges > _MOST_NUDGES
            if self.finished or late or stop():
                return False
            self._nudge()
            self.settle(stride)
            if not self.waiting_for:
                stride = min(stride * 2, 600)
        return True

    def finish(self) -> Any:
        """Go on to the end, pressing Enter or clicking when asked, and return the result.

        Example:
            expect(run.finish()).to_equal("won")
        """
        lines_left = _MOST_LINES
        while not self.finished:
            if self.reach_question(within=float("inf")) and lines_left:
                lines_left -= 1
                self.type("")
            elif not self.finished:
                raise wording.still_waiting(self.waiting_for)
        return self.value

    # Checks seldom need the rest.

    def send(self, request: wire.Request) -> None:
        """Make a request and answer stand-ins until the program pauses or the call ends."""
        connection = self._connection
        self.polls = set()
        try:
            while True:
                reply = connection.session.request(request)
                self.polls.update(reply.polled)
                outcome, self.place = reply.outcome, reply.place
                if not isinstance(outcome, wire.Calling):
                    break
                request = connection.answer(outcome, self.place)
        except Halt:
            self.has_stopped = True
            raise
        finally:
            self.last_moment = connection.moment
        self.finished = not isinstance(outcome, wire.Paused)
        wanted = outcome.wanted if isinstance(outcome, wire.Paused) else None
        self.waiting_for = None if wanted == "time" else wanted
        if self.description and self.finished:
            connection.note("finished")
        elif self.description:
            connection.note("waiting" if self.waiting_for else "running")
        if isinstance(outcome, wire.Raised):
            self.has_stopped = True
            raise self._explain(outcome)
        if isinstance(outcome, wire.Returned):
            [self.value], self.undrawn = connection.session.decode([outcome.value]), outcome.undrawn

    def _explain(self, raised: wire.Raised) -> CheckFailed:
        submission = self._connection.submission
        wanted = submission.skeleton.get(self.name)
        if wanted and raised.type == "TypeError" and not raised.trace:
            return wording.wrong_parameters(wanted, submission.functions.get(self.name))
        if raised.type == "AttributeError" and not raised.trace and "." in self.name:
            return wording.missing_method(self.name, submission.aliases(self.name))
        return wording.explain(raised)

    def _resume(self, seconds: float, patient: bool) -> None:
        if not self.finished:
            inputs, self._inputs = self._inputs, []
            self.send(wire.Resume(inputs, self._now + seconds, patient))

    def _give(self, given: wire.Input, wait: float) -> None:
        self._queue(given)
        if wait:
            self.wait(wait)

    def _queue(self, given: wire.Input) -> None:
        self._inputs.append(given)
        self._connection.note("input", given.kind, f"{given.text} {given.x} {given.y}")

    def _point(self, kind: Any, target: Target, window: View | None, wait: float) -> None:
        x, y = target if isinstance(target, tuple) else target.center
        x, y = (round(max(-1e6, min(1e6, value))) for value in (x, y))
        self._give(wire.Input(kind, window.id if window else None, x=x, y=y), wait)

    def _nudge(self) -> None:
        wants = {self.waiting_for} if self.waiting_for else self.polls
        if not wants:
            return
        self._nudges += 1
        windows = [
            window for window in self._connection.scene.windows.values() if not window.closed
        ]
        if "key" in wants:
            self.press("Return" if self._nudges % 2 else "space", wait=0)
        if "event" in wants and windows:
            self.close(wait=0)
        elif "event" in wants:
            self.finished = True  # mainloop outlives the last window of graphics.py
        if "click" in wants and windows:
            # A click anywhere should do, but some programs want one on a button or a character.
            view = View(self._connection, windows[-1].id)
            items = view.texts + view.items[::-1]
            spot = items[self._nudges // 2 % len(items)] if items and not self._nudges % 2 else None
            self.click(spot or (15, 15), wait=0)


def start_method(
    connection: Connection, owner: object, name: str, arguments: Sequence[Any], seconds: float
) -> Run:
    """Begin a call of a handle's method, or of a function of the module named `owner`."""
    session = connection.loaded()
    encoded, *values = session.encode([owner, *arguments])
    run = Run(connection)
    run.send(wire.Call(encoded, name, values, session.now + seconds))
    return run


def read_attribute(connection: Connection, owner: object, name: str) -> Any:
    """The value of an attribute of a handle, of a named module, or of the main file (None)."""
    [encoded] = connection.loaded().encode([owner])
    run = Run(connection)
    run.send(wire.Call(encoded, name, None))
    return run.finish()
