"""One run of a student's program, seen from the grader's side."""

import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from autograder.model.limits import Limits
from autograder.model.recording import Recording, apply_all
from autograder.model.scene import Scene
from autograder.runner import protocol as wire
from autograder.runner.launch import Process, RunnerError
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
    def __init__(self, process: Process, workspace: Workspace, limits: Limits) -> None:
        self.limits = limits
        self.recording = Recording()
        self.chances: list[int] = []  # the moments at which random numbers were drawn
        self.now = 0.0
        self.wrap: Callable[[Remote], Any] = lambda remote: remote
        self._codec = Codec(1, _remote_of, lambda remote: self.wrap(remote))
        self._process, self._workspace = process, workspace
        self._scene, self._applied = Scene(), 0
        self.bytes_received = 0
        self._waiting, self._ticks_waited = False, 0
        self._verdict: wire.Halted | None = None
        self._is_over = False

    @property
    def scene(self) -> Scene:
        """The screen now. Events are applied only when someone looks."""
        apply_all(self._scene, self.recording.events[self._applied :])
        self._applied = len(self.recording.events)
        return self._scene

    def request(self, request: wire.Request) -> wire.Reply:
        """Send a request and wait for its reply. Raises Halt if the process is lost instead."""
        if self._is_over:
            raise RuntimeError("this run is over: another has been started since")
        self._waiting = True
        try:
            with suppress(OSError, ValueError):  # if it has gone, its last words may still be there
                wire.send(self._process.writer, request)
            data = wire.receive(
                self._process.reader, self.limits.reply_mb * _MB - self.bytes_received
            )
            reply = _decode_reply(data)
        except wire.Oversized:
            raise self.halt(wire.Halted("reply_mb")) from None
        except (EOFError, OSError):
            raise self.halt(None) from None
        except (ValueError, RecursionError, msgspec.MsgspecError):
            raise self.halt(wire.Halted("garbage")) from None
        finally:
            self._waiting = False
        self.bytes_received += len(data)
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
        except OverflowError:
            raise self.halt(wire.Halted("reply_mb")) from None
        except (TypeError, ValueError, RecursionError):
            raise self.halt(wire.Halted("garbage")) from None

    def halt(self, reason: wire.Halted | None, place: wire.Place | None = None) -> Halt:
        """End the process. With no reason given, find it from the way the process ended."""
        code, cpu_used = self._process.stop()
        if reason is None:
            if cpu_used >= self.limits.cpu_seconds:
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
        if self._process.ending is None and self._verdict is None:
            if self._ticks_waited * TICK > self.limits.wall_seconds:
                self._verdict = wire.Halted("wall_seconds")
            elif self._is_scratch_full():
                self._verdict = wire.Halted("scratch_mb")
            if self._verdict:
                with suppress(RunnerError):
                    self._process.stop()

    def close(self) -> None:
        self._is_over = True
        self._codec.restore()

    def _is_scratch_full(self) -> bool:
        return self._workspace.has_grown_by(self.limits.scratch_mb * _MB)


def _remote_of(value: Any) -> Remote:
    remote = getattr(value, "remote", value)
    if not isinstance(remote, Remote):
        raise TypeError(f"{value!r} cannot be sent to the student's process")
    return Remote(remote.id)
