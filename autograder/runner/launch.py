"""The two ways to start a student's process: fork it from a clean server, or spawn it."""

import json
import os
import select
import signal
import site
import socket
import struct
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from autograder.import_path import is_lab_folder
from autograder.runner import protocol
from autograder.runner.machine import RunnerError, killed
from autograder.runner.workspace import erase

_COMMAND = [sys.executable, "-m", "autograder.runner.inside"]
_NEEDED_BY_PYTHON = ("PYTHONHOME", "LD_LIBRARY_PATH", "SYSTEMROOT")
TICK = 0.05
_STARTED = struct.Struct("i")  # the new process's id, or minus the errno
_ENDING = struct.Struct("id")
Ending = tuple[int, float]  # the exit code, and the CPU seconds used


class Process:
    """The pipes to a student's process, and the means to end it, from any thread."""

    def __init__(
        self, reader: BinaryIO, writer: BinaryIO, end: Callable[[], Ending], pid: int | None = None
    ) -> None:
        """`pid` is given only where /proc describes the process."""
        self._pid = pid
        self.reader, self.writer, self._end = reader, writer, end
        self.ending: Ending | None = None
        self._stopping = threading.Lock()

    def blocks_for(self, seconds: float) -> bool:
        """Wait until it replies or ends (False), or has been asleep for this long (True).

        A process that is waiting its turn on a busy machine, or for the disk, is not asleep.
        Without /proc that cannot be seen, and the answer is False at once.
        """
        if self._pid is None:
            return False
        replies = select.poll()
        replies.register(self.reader, select.POLLIN)
        ticks_asleep, cpu_before = 0, None
        while not replies.poll(TICK * 1000):
            if ticks_asleep * TICK >= seconds:
                return True
            facts = _facts_of(self._pid)
            is_asleep = facts is not None and facts.state == "S" and facts.cpu == cpu_before
            ticks_asleep = ticks_asleep + 1 if is_asleep else 0
            cpu_before = facts.cpu if facts else None
        return False

    def wake(self) -> None:
        """Ask a blocked process to say which line it is on, and to end."""
        if self._pid is not None:
            with suppress(OSError):
                os.kill(self._pid, signal.SIGURG)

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


class _Facts(NamedTuple):
    state: str
    parent: int
    cpu: int


def _facts_of(pid: int) -> _Facts | None:
    """What Linux's /proc says of a process."""
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
        return _Facts(fields[0].decode(), int(fields[1]), int(fields[11]) + int(fields[12]))
    except (OSError, IndexError):
        return None


def python_path() -> str:
    """PYTHONPATH for a new Python, without a lab's folder, which PyCharm puts on it."""
    folders = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    return os.pathsep.join(folder for folder in folders if not is_lab_folder(folder))


def _start(scratch: Path, *arguments: str, **options: Any) -> "subprocess.Popen[bytes]":
    environment = {name: os.environ[name] for name in _NEEDED_BY_PYTHON if name in os.environ}
    environment["PYTHONPATH"] = python_path()
    environment |= dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(scratch))
    environment |= {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "TZ": "UTC"}
    environment["OPENBLAS_NUM_THREADS"] = "1"  # each of numpy's threads reserves much memory
    if site.ENABLE_USER_SITE:
        environment["PYTHONUSERBASE"] = site.getuserbase()
    return subprocess.Popen([*_COMMAND, *arguments], cwd=scratch, env=environment, **options)


def _pipe() -> tuple[BinaryIO, BinaryIO]:
    reader, writer = os.pipe()
    return os.fdopen(reader, "rb"), os.fdopen(writer, "wb")


class ForkServer:
    """When its socket closes, however the grader ended, it ends its fork and removes scratch."""

    def __init__(self, scratch: Path, secrets: Sequence[Path] | None) -> None:
        self._scratch = scratch
        self._secrets = None if secrets is None else [str(path.resolve()) for path in secrets]
        self._launch()

    def _launch(self) -> None:
        self._control, theirs = socket.socketpair()
        with theirs:
            self._server = _start(
                self._scratch,
                str(theirs.fileno()),
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
            )
        self._control.sendall(json.dumps(self._secrets).encode() + b"\n")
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
        if self._server.poll() is not None:  # one kill should not spoil the rest of the class
            self._control.close()
            self._launch()
        self.mechanism()
        (their_reader, writer), (reader, their_writer) = _pipe(), _pipe()
        with their_reader, their_writer:
            pid = self._fork([their_reader.fileno(), their_writer.fileno()])
        # In some containers, /proc belongs to another set of processes.
        facts = _facts_of(pid)
        is_described = facts is not None and facts.parent == self._server.pid
        return Process(reader, writer, self._end, pid if is_described else None)

    def _fork(self, channels: list[int]) -> int:
        try:
            socket.send_fds(self._control, [b"f"], channels)
            pid: int = _STARTED.unpack(self._control.recv(_STARTED.size, socket.MSG_WAITALL))[0]
        except (ConnectionError, struct.error):
            raise self._lost() from None
        if pid < 0:
            raise OSError(-pid, os.strerror(-pid))
        return pid

    def _end(self) -> Ending:
        try:
            self._control.sendall(b"k")
            return _ENDING.unpack(self._control.recv(_ENDING.size, socket.MSG_WAITALL))
        except (OSError, struct.error):
            raise self._lost() from None

    def _lost(self) -> RunnerError:
        self.close()
        return killed("the process that starts students' programs")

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

        reader, writer = cast(BinaryIO, child.stdout), cast(BinaryIO, child.stdin)
        # In a virtual environment on Windows, `child` is only a launcher, which waits for the real
        # Python. That one holds the scratch folder, so it is the one to end. It says who it is.
        said = reader.readline(20).strip()
        pid = int(said) if said.isdigit() else child.pid

        def end() -> Ending:
            if child.poll() is None:
                with suppress(OSError):  # it has just ended
                    os.kill(pid, getattr(signal, "SIGKILL", signal.SIGTERM))
            return child.wait(), 0.0

        return Process(reader, writer, end)

    def close(self) -> None:
        with suppress(OSError):
            erase(self._scratch)
            self._scratch.rmdir()
