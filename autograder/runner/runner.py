"""Starts runs of students' programs, one at a time."""

import os
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from autograder.browser import IS_BROWSER
from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.runner import confinement
from autograder.runner.launch import TICK, ForkServer, Process, Spawner
from autograder.runner.machine import MachineFault, RunnerError, as_machine_fault, try_writing
from autograder.runner.protocol import Begin, Place, Repair, Reply, Returned
from autograder.runner.session import Halt, Session
from autograder.runner.worker_launcher import WorkerLauncher
from autograder.runner.workspace import Workspace, erase


class Runner:
    def __init__(self, secrets: Sequence[Path] | None) -> None:
        """Confine programs and keep `secrets` from them. None runs one's own code unconfined."""
        can_fork = hasattr(os, "fork") and not IS_BROWSER
        if secrets is not None and not can_fork:
            raise RunnerError("labkit cannot confine a program on this operating system.")
        with as_machine_fault():
            parent = None if secrets is None else confinement.scratch_parent()
            try_writing(parent or Path(tempfile.gettempdir()))
            scratch = Path(tempfile.mkdtemp(prefix="labkit-", dir=parent)).resolve()
            self._launcher: ForkServer | Spawner
            if can_fork:
                self._launcher = ForkServer(scratch, secrets)
            elif IS_BROWSER:
                self._launcher = WorkerLauncher(scratch)
            else:
                self._launcher = Spawner(scratch)
        self.workspace = Workspace(scratch)
        self._session: Session | None = None
        self._process: Process | None = None
        self._last: tuple[Program, Limits] | None = None
        self._closed = threading.Event()
        if not IS_BROWSER:  # it has no threads, and its worker does the watching
            threading.Thread(target=self._watch, daemon=True).start()

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        self._closed.set()
        try:
            self.stop()
        finally:
            self._launcher.close()

    def mechanism(self) -> str:
        """The name of the confinement; empty when there is none."""
        return self._launcher.mechanism()

    def start(
        self,
        program: Program,
        limits: Limits,
        seed: int,
        events_kept_at_limit: int | None = None,
        files: dict[str, bytes] | None = None,
        loops: Sequence[Place] = (),
        live_from: float | None = None,
    ) -> Session:
        """End the last run and begin another, in a folder of the program's files, or of `files`.

        A process costs more than most checks, so a program gets its last one back, cleared,
        unless it has changed something that the process cannot put back.
        """
        files = program.files if files is None else files
        names = program.main, program.given, program.expected
        begin = Begin(*names, limits, seed, events_kept_at_limit, list(loops), live_from)
        is_same = self._last and self._last[0] is program and self._last[1] == limits
        if is_same and self._process and self._process.ending is None:
            with suppress(Halt, MachineFault, OSError):  # a new process may do better
                session = self._begin(self._process, begin)
                repairs = self.workspace.repairs(files)
                if repairs == {} or (repairs and _is_done(session.request(Repair(repairs)))):
                    return session
        self.stop()
        with as_machine_fault():
            self.workspace.lay_out(files)
            self._process, self._last = self._launcher.start(), (program, limits)
        try:
            return self._begin(self._process, begin)
        except Halt as halt:
            raise RunnerError(f"The student's process did not start ({halt}).") from None

    def stop(self) -> None:
        """End the process and empty its folder, which leaves the room to other workers."""
        self.end_session()
        process, self._process = self._process, None
        if process:
            # Its runs are over, so a fault here spoils nothing. The next start will meet it.
            with suppress(MachineFault, OSError):
                process.close()
                erase(self.workspace.scratch)

    def check_disk(self) -> None:
        """After `stop`: raise MachineFault unless the last program could have saved a file."""
        try_writing(self.workspace.scratch.parent, self.workspace.size)

    def _begin(self, process: Process, begin: Begin) -> Session:
        self.end_session()
        self._session = session = Session(process, self.workspace, begin.limits)
        session.request(begin)
        return session

    def end_session(self) -> None:
        session, self._session = self._session, None
        if session:
            session.close()

    def _watch(self) -> None:
        while not self._closed.wait(TICK):
            if session := self._session:
                session.inspect()


def _is_done(reply: Reply) -> bool:
    return isinstance(reply.outcome, Returned)
