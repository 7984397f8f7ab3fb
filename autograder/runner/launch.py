"""The two ways to start a student's process: fork it from a clean server, or spawn it."""

import json
import os
import site
import socket
import struct
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from autograder.model.errors import LabkitError
from autograder.runner import protocol
from autograder.runner.workspace import erase

_COMMAND = [sys.executable, "-m", "autograder.runner.inside"]
_NEEDED_BY_PYTHON = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT")
_ENDING = struct.Struct("id")


class RunnerError(LabkitError):
    """The student's process could not be started: the grader's fault, never the student's."""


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

    def start(self) -> tuple[BinaryIO, BinaryIO]:
        self.mechanism()
        (their_reader, writer), (reader, their_writer) = os.pipe(), os.pipe()
        try:
            socket.send_fds(self._control, [b"f"], [their_reader, their_writer])
        except OSError:
            raise RunnerError("The process that runs students' code has ended.") from None
        finally:
            os.close(their_reader)
            os.close(their_writer)
        return os.fdopen(reader, "rb"), os.fdopen(writer, "wb")

    def stop(self) -> tuple[int, float]:
        """End the student's process. Returns its exit code and CPU seconds."""
        try:
            self._control.sendall(b"k")
            return _ENDING.unpack(self._control.recv(_ENDING.size, socket.MSG_WAITALL))
        except (OSError, struct.error):
            raise RunnerError("The process that runs students' code has ended.") from None

    def close(self) -> None:
        self._control.close()
        self._server.wait()


class Spawner:
    """Starts a new Python for each run, as on Windows."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch

    def mechanism(self) -> str:
        return ""

    def start(self) -> tuple[BinaryIO, BinaryIO]:
        self._process = _start(
            self._scratch,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        return cast(BinaryIO, self._process.stdout), cast(BinaryIO, self._process.stdin)

    def stop(self) -> tuple[int, float]:
        self._process.kill()
        return self._process.wait(), 0.0

    def close(self) -> None:
        with suppress(OSError):
            erase(self._scratch)
            self._scratch.rmdir()
