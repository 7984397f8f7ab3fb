"""The two ways to start a student's process: fork it from a clean server, or spawn it."""

import json
import os
import site
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from autograder.model.errors import LabkitError
from autograder.runner import protocol
from autograder.runner.workspace import erase

_COMMAND = [sys.executable, "-m", "autograder.runner.inside"]
_NEEDED_BY_PYTHON = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT")
_ENDING = struct.Struct("id")
Ending = tuple[int, float]  # the exit code, and the CPU seconds used


class RunnerError(LabkitError):
    """The student's process could not be started: the grader's fault, never the student's."""


class Process:
    """The pipes to a student's process, and the means to end it, from any thread."""

    def __init__(self, reader: BinaryIO, writer: BinaryIO, end: Callable[[], Ending]) -> None:
        self.reader, self.writer, self._end = reader, writer, end
        self.ending: Ending | None = None
        self._stopping = threading.Lock()

    def stop(self) -> Ending:
        with self._stopping:
            if self.ending is None:
                self.ending = self._end()
            return self.ending

    def close(self) -> None:
        try:
            self.stop()
        finally:
            for stream in (self.reader, self.writer):
                with suppress(OSError):
                    stream.close()


def _start(scratch: Path, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
    environment = {name: os.environ[name] for name in _NEEDED_BY_PYTHON if name in os.environ}
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(scratch))
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "TZ": "UTC"}
    environment["OPENBLAS_NUM_THREADS"] = "1"  # each of numpy's threads reserves much memory
    if site.ENABLE_USER_SITE:
        environment["PYTHONUSERBASE"] = site.getuserbase()
    return subprocess.Popen([*_COMMAND, *arguments], cwd=scratch, env=environment, **options)


class ForkServer:
    """When its socket closes, however the grader ended, it ends its fork and removes scratch."""

    def __init__(self, scratch: Path, secrets: Sequence[Path] | None) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            self._server = _start(
                scratch,
                str(theirs.fileno()),
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )
        paths = None if secrets is None else [str(path.resolve()) for path in secrets]
        self._control.sendall(json.dumps(paths).encode() + b"\n")
        self._mechanism: str | None = None

    def mechanism(self) -> str:
        """Wait until the server is ready, and name its confinement."""
        if self._mechanism is None:
            try:
                with self._control.makefile("rb") as stream:
                    ready, text = json.loads(protocol.receive(stream))
            except (EOFError, OSError):
                ready, text = False, "The process that runs students' code did not start."
            if not ready:
                raise RunnerError(text)
            self._mechanism = str(text)
        return self._mechanism

    def start(self) -> Process:
        self.mechanism()
        (their_reader, writer), (reader, their_writer) = os.pipe(), os.pipe()
        try:
            socket.send_fds(self._control, [b"f"], [their_reader, their_writer])
        except OSError:
            raise RunnerError("The process that runs students' code has ended.") from None
        finally:
            os.close(their_reader)
            os.close(their_writer)
        return Process(os.fdopen(reader, "rb"), os.fdopen(writer, "wb"), self._end)

    def _end(self) -> Ending:
        try:
            self._control.sendall(b"k")
            return _ENDING.unpack(self._control.recv(_ENDING.size, socket.MSG_WAITALL))
        except (OSError, struct.error):
            raise RunnerError("The process that runs students' code has ended.") from None

    def close(self) -> None:
        self._control.close()
        self._server.wait()


class Spawner:
    """Starts a new Python for each process, as on Windows."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch

    def mechanism(self) -> str:
        return ""

    def start(self) -> Process:
        child = _start(
            self._scratch,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

        def end() -> Ending:
            child.kill()
            return child.wait(), 0.0

        return Process(cast(BinaryIO, child.stdout), cast(BinaryIO, child.stdin), end)

    def close(self) -> None:
        with suppress(OSError):
            erase(self._scratch)
            self._scratch.rmdir()
