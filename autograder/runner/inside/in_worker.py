"""A student's process, when it is a browser's worker. Putting back its memory stands for a fork."""

import ast
import gc
import os
import signal
from collections.abc import Callable
from types import FrameType
from typing import TYPE_CHECKING, BinaryIO, NoReturn, cast

from autograder import browser
from autograder.model.limits import Limits
from autograder.runner.inside.guards import Guards, Halt
from autograder.runner.outline import outline_of

if TYPE_CHECKING:
    from autograder.runner.inside.agent import Agent

_SLOWER = 1.5  # Python is slower here, so it gets this much more time


class WorkerGuards(Guards):
    """The worker sends a signal every few milliseconds, and limits memory and files."""

    def __init__(self, limits: Limits, halt: Halt) -> None:
        self._halt, self.lowered = halt, set()
        self._deadline = self._early = float("inf")
        self.at_each_tick = lambda frame: None
        browser.call("limit", limits.memory_mb, limits.scratch_mb)

    def allow_cpu(self, seconds: float, is_suspect: Callable[[FrameType | None], bool]) -> None:
        self._start_allowance(seconds * _SLOWER, is_suspect)
        signal.signal(signal.SIGPROF, self._on_tick)

    def has_room_for_another_run(self) -> bool:
        return True

    def _used(self) -> float:
        return float(browser.call("busySeconds"))


def _leave(code: int) -> NoReturn:
    browser.wait_for("leave", code)
    raise SystemExit  # never reached: the worker abandons this Python


def prepare() -> Callable[[], NoReturn]:
    """Do all that every program needs. The worker then copies the memory, and calls the result."""
    vars(os)["_exit"] = _leave
    from autograder.runner.inside.agent import Agent  # late: it keeps `os._exit` for itself

    outline_of(ast.parse(""), b"pass\n")  # tokenize compiles its patterns now, not in each run
    browser.call("busySeconds")
    agent = Agent()
    gc.freeze()
    return lambda: _serve(agent)


def _serve(agent: "Agent") -> NoReturn:
    os.chdir(browser.call("folder"))
    pipe = cast(BinaryIO, browser.Pipe())
    agent.serve(pipe, pipe, confine=lambda: None, make_guards=WorkerGuards)
