"""One run of a student's program, seen from the grader's side."""

import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from autograder.model.limits import Limits
from autograder.model.recording import Recording, apply_all
from autograder.model.scene import Scene
from autograder.runner import protocol as wire
from autograder.runner.launch import ForkServer, RunnerError, Spawner
from autograder.runner.values import Codec, Remote, Value
from autograder.runner.workspace import Workspace

TICK = 0.05
_MB = 1 << 20
_decode_reply = msgspec.json.Decoder(wire.Reply).decode


class Halt(Exception):
    """The process is gone: it passed a limit, crashed, or broke the protocol."""

    def __init__(self, reason: wire.Halted, place: wire.Place) -> None:
        super().__init__(reason.cause)
        self.reason, self.place = reason, place


class Session:
    def __init__(self, launcher: ForkServer | Spawner, workspace: Workspace, limits: Limits):
        self.limits = limits
        self.recording = Recording()
        self.chances: list[int] = []  # the moments at which random numbers were drawn
        self.now = 0.0
        self.wrap: Callable[[Remote], Any] = lambda remote: remote
        self._codec = Codec(1, _remote_of, lambda remote: self.wrap(remote))
        self._launcher, self._workspace = launcher, workspace
        self._reader, self._writer = launcher.start()
        self._scene, self._applied = Scene(), 0
        self._bytes_left = limits.reply_mb * _MB
        self._waiting, self._ticks_waited = False, 0
        self._verdict: wire.Halted | None = None
        self._ending: tuple[int, float] | None = None
        self._stopping = threading.Lock()

    @property
    def scene(self) -> Scene:
        """The screen now. Events are applied only when someone looks."""
        apply_all(self._scene, self.recording.events[self._applied :])
        self._applied = len(self.recording.events)
        return self._scene

    def begin(self, begin: wire.Begin) -> None:
        try:
            self.request(begin)
        except Halt as halt:
            raise RunnerError(f"The student's process did not start ({halt}).") from None

    def request(self, request: wire.Request) -> wire.Reply:
        """Send a request and wait for its reply. Raises Halt if the process is lost instead."""
        self._waiting = True
        try:
            with suppress(OSError, ValueError):  # if it has gone, its last words may still be there
                wire.send(self._writer, request)
            data = wire.receive(self._reader, self._bytes_left)
            reply = _decode_reply(data)
        except wire.Oversized:
            raise self.halt(wire.Halted("reply_mb")) from None
        except (EOFError, OSError):
            raise self.halt(None) from None
        except (ValueError, RecursionError, msgspec.MsgspecError):
            raise self.halt(wire.Halted("garbage")) from None
        finally:
            self._waiting = False
        self._bytes_left -= len(data)
        self.chances += [len(self.recording.events) + count for count in reply.chances]
        self.recording.events += reply.events
        self.now = reply.now
        if isinstance(reply.outcome, wire.Halted):
            raise self.halt(reply.outcome, reply.place)
        self.decode(reply.arguments)
        return reply

    def encode(self, values: Any) -> list[Value]:
        return self._codec.encode(values)

    def decode(self, values: list[Value]) -> list[Any]:
        try:
            return [self._codec.decode(value) for value in values]
        except (TypeError, ValueError, RecursionError):
            raise self.halt(wire.Halted("garbage")) from None

    def halt(self, reason: wire.Halted | None, place: wire.Place | None = None) -> Halt:
        """End the process. With no reason given, find it from the way the process ended."""
        code, cpu_used = self._stop()
        if reason is None:
            if cpu_used >= 0.9 * self.limits.cpu_seconds:  # the kernel's timer is coarser
                reason = wire.Halted("cpu_seconds")
            elif -code in list(signal.Signals):
                reason = wire.Halted("crash", signal.Signals(-code).name)
            else:
                reason = wire.Halted("exit", str(code))
        return Halt(self._verdict or reason, place or wire.Place())

    def check_scratch(self) -> None:
        if self._is_scratch_full():
            raise self.halt(wire.Halted("scratch_mb"))

    def inspect(self) -> None:
        """Called every TICK from another thread. Counting ticks ignores time spent suspended."""
        self._ticks_waited += self._waiting
        if self._ending is None and self._verdict is None:
            if self._ticks_waited * TICK > self.limits.wall_seconds:
                self._verdict = wire.Halted("wall_seconds")
            elif self._is_scratch_full():
                self._verdict = wire.Halted("scratch_mb")
            if self._verdict:
                with suppress(RunnerError):
                    self._stop()

    def close(self) -> None:
        self._codec.restore()
        try:
            self._stop()
        finally:
            for stream in (self._reader, self._writer):
                with suppress(OSError):
                    stream.close()

    def _is_scratch_full(self) -> bool:
        return self._workspace.has_grown_by(self.limits.scratch_mb * _MB)

    def _stop(self) -> tuple[int, float]:
        with self._stopping:
            if self._ending is None:
                self._ending = self._launcher.stop()
            return self._ending


def _remote_of(value: Any) -> Remote:
    remote = getattr(value, "remote", value)
    if not isinstance(remote, Remote):
        raise TypeError(f"{value!r} cannot be sent to the student's process")
    return Remote(remote.id)
