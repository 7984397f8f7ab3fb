"""One run of a student's program, seen from the grader's side."""

import os
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from autograder.model.limits import Limits
from autograder.model.recording import Event, Recording, apply_all
from autograder.model.scene import Scene
from autograder.runner import machine
from autograder.runner import protocol as wire
from autograder.runner.launch import TICK, Process
from autograder.runner.values import Codec, Remote, Value
from autograder.runner.workspace import BLOCK, Workspace

_MB = 1 << 20
# A program brings these on itself. Any other signal was sent from outside.
_OWN_SIGNALS = (
    "SIGSEGV", "SIGBUS", "SIGABRT", "SIGFPE", "SIGILL", "SIGTRAP", "SIGSYS", "SIGPIPE",
    "SIGALRM", "SIGVTALRM", "SIGPROF", "SIGXFSZ",
)  # fmt: skip
_decode_reply = msgspec.json.Decoder(wire.Reply).decode


class Halt(Exception):
    """The process is gone: it passed a limit, crashed, or broke the protocol."""

    def __init__(self, reason: wire.Halted, place: wire.Place) -> None:
        super().__init__(reason.cause)
        self.reason, self.place = reason, place
        self.facts: list[str] = []  # what a check knows of the case, in sentences


class Session:
    def __init__(self, process: Process, workspace: Workspace, limits: Limits) -> None:
        self.limits = limits
        self.recording = Recording()
        self.chances: list[int] = []  # the moments at which random numbers were drawn
        self.now = 0.0
        self.missing_modules: list[str] = []  # imported, although this Python lacks them
        self.coordinates: dict[int, wire.Coordinates] = {}  # by window, as last seen
        self.wrap: Callable[[Remote], Any] = lambda remote: remote
        self._codec = Codec(1, _remote_of, lambda remote: self.wrap(remote))
        self._process, self._workspace = process, workspace
        self._scene, self._applied = Scene(), 0
        self.requests = self.bytes_received = 0
        self._waiting, self._ticks_waited = False, 0
        self._verdict: wire.Halted | None = None
        self._fault: machine.MachineFault | None = None  # kept, in case a check swallows it
        self._is_over = False
        self.ending: Halt | None = None

    @property
    def scene(self) -> Scene:
        """The screen now. Events are applied only when someone looks."""
        apply_all(self._scene, self.recording.events[self._applied :])
        self._applied = len(self.recording.events)
        return self._scene

    def take_events(self) -> list[Event]:
        """Those since the last call. They are not kept, so that a game can go on for hours."""
        apply_all(self._scene, self.recording.events[self._applied :])
        events, self.recording.events, self._applied = self.recording.events, [], 0
        self.chances.clear()
        return events

    def request(self, request: wire.Request) -> wire.Reply:
        """Send a request and wait for its reply.

        Raises Halt if the program loses its process, and MachineFault if the machine does.
        """
        if self._is_over:
            raise RuntimeError("this run is over: another has been started since")
        self._waiting, self.requests = True, self.requests + 1
        try:
            with suppress(OSError, ValueError):  # if it has gone, its last words may still be there
                wire.send(self._process.writer, request)
            self._halt_if_blocked()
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
        self.now, self.missing_modules = reply.now, reply.missing_modules
        self.coordinates.update(reply.coordinates)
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
        """End the process, and give the Halt to raise. Raises MachineFault if that is the cause.

        With no reason given, it is found from the way in which the process ended.
        """
        code, cpu_used = self._process.stop()
        reason = self._verdict or reason or self._reason_for(code, cpu_used)
        if reason.cause == "machine":
            # A program that passes scratch_mb may fill the disk before the next look.
            self._look_at_scratch()
            reason = self._verdict or reason
        if reason.cause == "machine":
            self._fault = self._fault or _fault_for(reason.detail)
        if self._fault:
            raise self._fault
        self.ending = Halt(reason, place or wire.Place())
        return self.ending

    def check_scratch(self) -> None:
        """Raise Halt if the program has written too much, or MachineFault if the disk is full."""
        self._look_at_scratch()
        if self._verdict or self._fault:
            raise self.halt(None)

    def inspect(self) -> None:
        """Called every TICK from another thread. Counting ticks ignores time spent suspended."""
        self._ticks_waited += self._waiting
        if self._process.ending is not None:
            return
        if self._ticks_waited * TICK > self.limits.wall_seconds:
            self._verdict = wire.Halted("wall_seconds", str(self.limits.wall_seconds))
        self._look_at_scratch()
        if (self._verdict or self._fault) and not self._is_over:
            with suppress(machine.RunnerError):
                self._process.stop()

    def close(self) -> None:
        self._is_over = True
        self._codec.restore()

    def _halt_if_blocked(self) -> None:
        if self._process.blocks_for(self.limits.blocked_seconds):
            self._process.wake()
            if self._process.blocks_for(self.limits.blocked_seconds):
                raise self.halt(wire.Halted("blocked_seconds"))

    def _look_at_scratch(self) -> None:
        """Demand room for all that the program may still write, since it can hide an error."""
        if self._verdict or self._fault:
            return
        try:
            # In this order, what it writes between the two looks is not blamed on the disk.
            free = machine.room_in(self._workspace.scratch)
            allowed = self._workspace.room_left(self.limits.scratch_mb * _MB)
        except OSError as error:
            self._fault = machine.fault_from(error)
            return
        if allowed is None:
            self._verdict = wire.Halted("scratch_mb")
        elif free < allowed:
            files = self.limits.scratch_mb * _MB // BLOCK
            needed = f"each run needs room for {self.limits.scratch_mb} MB and {files:,} files"
            self._fault = machine.no_room(needed)

    def _reason_for(self, code: int, cpu_used: float) -> wire.Halted:
        if cpu_used >= self.limits.cpu_seconds:
            return wire.Halted("cpu_seconds")
        if -code not in list(signal.Signals):
            return wire.Halted("exit", str(code))
        name = signal.Signals(-code).name
        return wire.Halted("crash" if name in _OWN_SIGNALS else "machine", name)


def _fault_for(detail: str) -> machine.MachineFault:
    if detail.startswith("SIG"):
        return machine.killed(f"the program with {detail}")
    if detail.isdecimal() and len(detail) < 5:
        return machine.fault_from(OSError(int(detail), os.strerror(int(detail))))
    return machine.MachineFault.because(
        f"The machine's own limit is lower than the lab's {detail[:20]}", "Raise it (see `ulimit`)"
    )


def _remote_of(value: Any) -> Remote:
    remote = getattr(value, "remote", value)
    if not isinstance(remote, Remote):
        raise TypeError(f"{value!r} cannot be sent to the student's process")
    return Remote(remote.id)
