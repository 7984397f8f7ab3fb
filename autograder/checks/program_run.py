"""A run of the whole program, in a lab that judges it whole. What it drew outlives a crash."""

import re

from autograder.checks import wording
from autograder.checks.connection import Connection
from autograder.checks.failure import CheckFailed
from autograder.checks.run import Run
from autograder.checks.views import View
from autograder.runner import protocol as wire
from autograder.runner.endless import is_animation, is_growing
from autograder.runner.made_up import may_be_from_answers
from autograder.runner.session import Halt
from autograder.runner.visitor import Improviser

# After these the picture is still the program's own work. Any other halt fails the check.
_ENDINGS = (
    "exit", "cpu_seconds", "drawing_calls", "output_characters", "virtual_seconds",
    "blocked_seconds",
)  # fmt: skip
_IMPROVISED_SECONDS = 60
_SLOW_SECONDS, _SLOW_EVENTS = 600, 5000  # a story that draws little may take longer
_LONGEST_PAUSE = 10  # seconds
_ENTER = re.compile(r"(?i)\b(press|hit)\b\W+(the\W+)?(enter|return|any key)\b")


class ProgramRun(Run):
    def __init__(self, connection: Connection) -> None:
        self._main = connection.submission.main
        super().__init__(connection, "", f"I ran {self._main.name}.")
        self.crash: CheckFailed | None = None  # the error or the limit that ended it
        self._start = self._main.outline.start  # emptied once it has been called
        self._has_polled = False  # then it may be a game, whose timing is the check's to choose
        self.clicks: list[tuple[int, int]] = []
        self.visitor = Improviser()
        self._raised: wire.Raised | None = None
        self._limit = ""  # the one that ended it

    def begin(self, seconds: float) -> None:
        self.send(wire.RunFile(self._now + seconds))

    def send(self, request: wire.Request) -> None:
        """As for any Run, but a crash only ends it, and an uncalled start function is called."""
        if isinstance(request, wire.Resume):
            self.clicks += [(given.x, given.y) for given in request.inputs if given.kind == "click"]
        try:
            super().send(request)
        except CheckFailed as error:
            if error is not self.crash:
                raise  # it is a stand-in's complaint
        except Halt as halt:
            if halt.reason.cause not in _ENDINGS:
                raise
            self._note(halt)
        else:
            self._has_polled = self._has_polled or bool(self.polls)
            if self.finished and self._needs_starting():
                start, self._start = self._start, ""
                self.send(wire.Call(None, start, [], getattr(request, "pause_at", None)))

    @property
    def window(self) -> View:
        """As for any Run, but the program may first sleep, or ask for Enter to be pressed."""
        if not self._connection.scene.windows:
            self._wait_until_listening()
        return super().window

    def _give(self, given: wire.Input, wait: float) -> None:
        if given.kind in ("click", "key") and not self._inputs:
            self._wait_until_listening()
        super()._give(given, wait)

    def _wait_until_listening(self) -> None:
        """Let a pause go by, as a person does. graphics.py drops a click that comes too soon."""
        deadline = self._now + _LONGEST_PAUSE
        while not self.finished and not self._has_polled and self._now < deadline:
            if self.waiting_for == "line" and self._asks_for_enter():
                self.type("")
                deadline -= 1  # a program may ask for ever, and take no time
            elif self.waiting_for:
                return
            else:
                self.settle(0.25)

    def _asks_for_enter(self) -> bool:
        prompt = self.recording.dialogue().rstrip().rpartition("\n")[2]
        return bool(_ENTER.search(prompt))

    @property
    def was_cut_short(self) -> bool:
        """Did a limit stop it while its picture was still growing?"""
        return self._limit in ("drawing_calls", "cpu_seconds") and is_growing(self.recording)

    def improvise(self) -> None:
        """Give it made-up input until it ends, or until there is no more to see."""
        session = self._connection.session
        began = self._now
        while not self.finished:
            is_slow = self._connection.moment < _SLOW_EVENTS and not self.polls
            if self._now - began >= (_SLOW_SECONDS if is_slow else _IMPROVISED_SECONDS):
                return
            kinds = sorted(self.polls)
            if self.waiting_for:
                kinds = ["click", "key"] if self.waiting_for == "event" else [self.waiting_for]
            inputs = self.visitor.answer(kinds, session) if kinds else []
            if self.waiting_for and not inputs:
                return
            self.typed += [given.text for given in inputs if given.kind == "line"]
            self.send(wire.Resume(inputs, self._now + 1))

    @property
    def is_endless_animation(self) -> bool:
        return is_animation(self.recording, self._limit)

    @property
    def crashed_on_made_up_answer(self) -> bool:
        if not self._raised:
            return False
        sources = self._connection.submission.sources()
        return may_be_from_answers(self._raised, self.visitor.answers, sources)

    def _needs_starting(self) -> bool:
        # A call can be there and never run, as under a misspelt `if __name__`.
        has_shown_nothing = not self._connection.scene.windows and not self.recording.dialogue()
        has_played = self._main.outline.calls_start or bool(self.clicks)
        return bool(self._start) and (has_shown_nothing or not has_played)

    def _explain(self, raised: wire.Raised) -> CheckFailed:
        self.crash, self._raised = wording.explain(raised), raised
        return self.crash

    def _note(self, halt: Halt) -> None:
        work = self._connection.submission
        self.finished, self.waiting_for = True, None
        self._limit = halt.reason.cause
        work.note_loop(halt)
        if (halt.reason.cause, halt.reason.detail) != ("exit", "0"):
            self.crash = wording.explain_halt(halt, work.lab.settings.limits)
