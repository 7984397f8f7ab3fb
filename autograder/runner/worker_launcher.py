"""The way to start a student's process in a browser, where it is a second worker."""

from typing import BinaryIO, cast

from autograder import browser
from autograder.runner.launch import Ending, Process, Spawner
from autograder.runner.workspace import WORK


class WorkerLauncher(Spawner):
    """The workers keep the other's copy of the folder the same as the one in `scratch`."""

    def start(self) -> Process:
        browser.wait_for("start", str(self._scratch / WORK))
        pipe = cast(BinaryIO, browser.Pipe())
        return Process(pipe, pipe, _end)


def _end() -> Ending:
    """A worker that fell silent was inside one endless call, and counts as out of CPU time."""
    how = browser.call("end")
    return (1, float("inf")) if how == "silent" else (int(how), 0.0)
