"""Carries out the grader's requests in the student's process, and hosts the screen there."""

import errno
import gc
import io
import math
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from types import FrameType
from typing import Any, BinaryIO, NoReturn

import msgspec

from autograder.model.limits import LimitName
from autograder.model.recording import Event
from autograder.runner import protocol as wire
from autograder.runner.inside import chance
from autograder.runner.inside.guards import Guards
from autograder.runner.inside.imports import Imports
from autograder.runner.inside.missing_modules import MissingModules
from autograder.runner.inside.namespace import Namespace, SkipStatement
from autograder.runner.inside.tracebacks import Tracer, text_of
from autograder.runner.inside.watcher import Watcher
from autograder.runner.values import Codec, Copied, Remote, clean
from autograder.screen import install

_decode_request = msgspec.json.Decoder(wire.Request).decode
_exit = os._exit
_MACHINE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.ENFILE, errno.EIO)


class _Abandon(BaseException):
    """Unwinds a paused program, because the grader has begun another run."""


class Agent:
    """Made once, before any fork. `serve` then runs one program's checks and never returns."""

    def __init__(self) -> None:
        self._screen = install(self)
        chance.install(self._note_chance)
        self._imports = Imports()
        self._reserve = bytes(4 << 20)  # given back to make room for reporting a MemoryError
        self._next: wire.Begin | None = None
        self._screen.reset()
        self._clear()

    def _clear(self) -> None:
        self._codec = Codec(-1, self._export, lambda remote: self._objects[remote.id])
        self._objects: list[object] = []
        self._numbers: dict[int, int] = {}
        self._type_names: list[tuple[str, ...]] = []  # of each of the objects
        self._events: list[Event] = []
        self._chances: list[int] = []
        self._arguments: list[Any] = []
        self._patient = self._has_paused = False
        self._loading_waits: int | None = None
        self._watcher: Watcher | None = None

    def serve(
        self,
        reader: BinaryIO,
        writer: BinaryIO,
        confine: Callable[[], None],
        make_guards: type[Guards] = Guards,
    ) -> NoReturn:
        self._reader, self._writer = reader, writer
        first = self._receive()
        assert isinstance(first, wire.Begin)
        self._begin = first
        self._guards = make_guards(first.limits, lambda limit, frame: self._halt(limit, "", frame))
        confine()  # this may change the folder's path
        self._tracer = Tracer(os.getcwd(), first.given)
        vars(os)["_exit"] = lambda code: self._halt("exit", text_of(code), sys._getframe())
        self._missing = MissingModules(os.path.abspath(first.main), first.expected, self._tracer)
        self._imports.enter(os.getcwd())
        while True:
            with suppress(_Abandon):
                self._run()
            self._namespace.close()
            self._clear()
            self._imports.forget()
            self._missing.reset()
            gc.collect()  # closes the files that the program left open
            gc.freeze()  # what is left lasts, so the next collection can pass over it
            self._screen.reset()
            if not (self._next and self._imports.is_clean()):
                _exit(0)
            self._begin, self._next = self._next, None

    def _run(self) -> None:
        begin = self._begin
        self._guards.allow_cpu(begin.limits.cpu_seconds, self._is_in_known_loop)
        self._namespace = Namespace(os.path.abspath(begin.main), self._tracer)
        self._screen.limits, self._screen.main_file = begin.limits, self._namespace.path
        chance.seed(begin.seed)
        if begin.live_from is not None:
            self._screen.set_date(begin.live_from)
            self._guards.at_each_tick = self._pause_if_busy
        self._converse(wire.Returned(), wire.Place())

    def _pause_if_busy(self, frame: FrameType | None) -> None:
        """Let a player see, and stop, a program that has not paused since the last tick.

        It pauses at its own next line, where the screen is not half changed.
        """
        has_paused, self._has_paused = self._has_paused, False
        while frame and not self._tracer.owns(frame.f_code.co_filename):
            frame = frame.f_back
        if frame and not has_paused:
            sys.settrace(lambda *_: None)  # or Python would not call the frame's own
            frame.f_trace = self._pause_at_line

    def _pause_at_line(self, frame: FrameType, event: str, argument: object) -> None:
        sys.settrace(None)
        frame.f_trace = None
        self.pause("time")

    def _is_in_known_loop(self, frame: FrameType | None) -> bool:
        here = self._tracer.place(frame)
        return any((it.file, it.function) == (here.file, here.function) for it in self._begin.loops)

    def pause(self, wanted: wire.Wanted) -> None:
        view = self._screen
        if self._loading_waits is not None:
            self._answer_while_loading(wanted)
        elif self._patient and view.now < view.pause_at:
            if wanted == "line":
                view.pass_time(view.pause_at - view.now)
        else:
            resume = self._converse(wire.Paused(wanted), self._tracer.place(sys._getframe()))
            assert isinstance(resume, wire.Resume)
            self._has_paused = True
            self._patient, view.pause_at = resume.patient, _when(resume.pause_at)
            for given in resume.inputs:
                self._give(given)

    def exceeded(self, limit: LimitName) -> NoReturn:
        self._halt(limit, "", sys._getframe())

    def unsupported(self, what: str) -> NoReturn:
        self._halt("unsupported", clean(what), sys._getframe())

    def _halt(self, cause: Any, detail: str, where: FrameType | wire.Place | None) -> NoReturn:
        """End the process, since a bare `except:` would swallow any exception."""
        try:
            self._reserve, self._arguments, self._chances = b"", [], []
            self._events = (self._events + self._screen.drain())[: self._begin.events_kept_at_limit]
            if cause in self._guards.lowered:
                cause, detail = "machine", cause
            place = where if isinstance(where, wire.Place) else self._tracer.place(where)
            self._send(wire.Halted(cause, detail), place)
        finally:
            _exit(0)

    def _receive(self) -> wire.Request:
        try:
            request: wire.Request = _decode_request(wire.receive(self._reader))
        except (EOFError, OSError):
            _exit(0)
        return request

    def _send(self, outcome: wire.Outcome, place: wire.Place) -> None:
        if self._next:
            _exit(0)  # the program caught _Abandon and went on
        view = self._screen
        events, chances = self._events + view.drain(), self._chances
        polled: list[Any] = sorted(view.polled)
        self._events, self._chances = [], []
        view.polled.clear()
        arguments = self._codec.encode(self._arguments)
        missing, coordinates = self._missing.names, view.coordinates()
        reply = wire.Reply(
            outcome, place, view.now, events, chances, polled, arguments, missing, coordinates
        )
        wire.send(self._writer, reply)

    def _converse(self, outcome: wire.Outcome, place: wire.Place) -> wire.Resume | wire.Answer:
        """Reply, then serve requests until one lets the program go on."""
        self._send(outcome, place)
        while not isinstance(request := self._receive(), wire.Resume | wire.Answer):
            if isinstance(request, wire.Begin):
                self._abandon(request)
            outer = self._arguments, self._patient, self._screen.pause_at
            self._arguments, self._patient = [], False
            self._screen.pause_at = _when(getattr(request, "pause_at", None))
            self._send(*self._attempt(request))
            self._arguments, self._patient, self._screen.pause_at = outer
        return request

    def _abandon(self, begin: wire.Begin) -> NoReturn:
        if not self._guards.has_room_for_another_run():
            _exit(0)
        self._next = begin
        self._guards.allow_cpu(0.2, self._is_in_known_loop)
        raise _Abandon

    def _attempt(self, request: wire.Request) -> tuple[wire.Outcome, wire.Place]:
        try:
            return self._carry_out(request)
        except _Abandon:
            raise
        except SystemExit:
            return wire.Returned(), wire.Place()
        except BaseException as error:
            raised = self._describe(error)
            return raised, raised.trace[-1] if raised.trace else wire.Place()

    def _describe(self, error: BaseException) -> wire.Raised:
        # Python 3.11 raises SystemError when it has no memory for one more frame.
        out_of_memory = isinstance(error, MemoryError) or (
            type(error) is SystemError and "without" in str(error)
        )
        if out_of_memory:
            self._reserve = b""
        raised = self._tracer.describe(error)
        place = raised.trace[-1] if raised.trace else None
        if out_of_memory:
            self._halt("memory_mb", "", place)
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            self._halt("scratch_mb", "", place)
        if isinstance(error, OSError) and error.errno in _MACHINE_ERRORS:
            self._halt("machine", str(error.errno), place)
        use = self._missing.use_behind(error)
        if use:
            self._halt("unsupported", clean(use), place)
        return raised

    def _carry_out(self, request: wire.Request) -> tuple[wire.Outcome, wire.Place]:
        namespace = self._namespace
        if isinstance(request, wire.Call):
            return self._call(request)
        if isinstance(request, wire.Calls):
            results = [self._call(call)[0].value for call in request.calls]
            return wire.Returned(Copied("tuple", results)), wire.Place()
        if isinstance(request, wire.Survey):
            return namespace.survey(request.file), wire.Place()
        if isinstance(request, wire.Recall) and self._watcher:
            return self._watcher.report(), wire.Place()
        if isinstance(request, wire.Load):
            self._loading_waits, self._screen.pause_at = 0, self._screen.now + 1
            try:
                return namespace.load(request, self._describe), wire.Place()
            finally:
                self._loading_waits = None
        if isinstance(request, wire.Repair):
            for name, data in request.files.items():
                Path(name).unlink(missing_ok=True)
                if data is not None:
                    Path(name).write_bytes(data)
        elif isinstance(request, wire.Replace):
            namespace.replace(request, self._call_back)
        elif isinstance(request, wire.Redefine):
            namespace.redefine(request)
        elif isinstance(request, wire.RunFile):
            with nullcontext() if self._begin.live_from is None else _ending_as_python_does():
                namespace.run_file()
        return wire.Returned(), wire.Place()

    def _call(self, call: wire.Call) -> tuple[wire.Returned, wire.Place]:
        target = self._namespace.find(self._codec.decode(call.owner), call.name)
        if call.arguments is None:
            return wire.Returned(self._codec.encode([target])[0]), wire.Place()
        self._arguments = [self._codec.decode(value) for value in call.arguments]
        watching: AbstractContextManager[None] = nullcontext()
        if call.watch:
            self._watcher = Watcher(self._tracer, self._arguments, call.watch == "values")
            watching = self._watcher.watching()
        with watching:
            value, place, undrawn = self._namespace.call(target, self._arguments)
        return wire.Returned(self._codec.encode([value])[0], undrawn), place

    def _call_back(self, name: str, arguments: list[Any], parameters: list[str]) -> Any:
        calling = wire.Calling(name, self._codec.encode(arguments), parameters)
        answer = self._converse(calling, self._tracer.place(sys._getframe()))
        assert isinstance(answer, wire.Answer)
        result, *_ = map(self._codec.decode, answer.values)
        return result

    def _answer_while_loading(self, wanted: wire.Wanted) -> None:
        assert self._loading_waits is not None
        if wanted == "time":
            self._screen.pause_at = self._screen.now + 1
            if not self._screen.polled:
                return  # it is only sleeping
            self._screen.polled.clear()
        self._loading_waits += 1
        if wanted != "line" or self._loading_waits > 10:
            raise SkipStatement
        self._screen.type_line("1")

    def _give(self, given: wire.Input) -> None:
        view, window = self._screen, given.window
        match given.kind:
            case "click":
                view.click(given.x, given.y, window)
            case "hover":
                view.hover(given.x, given.y, window)
            case "key":
                view.press(given.text, window)
            case "close":
                view.close(window)
            case "fill":
                view.fill(window, given.item, given.text)
            case "line":
                view.type_line(given.text)
            case "end of input":
                view.end_input()

    def _note_chance(self) -> None:
        if drawn := self._screen.drain():
            self._events += drawn
        if not self._chances or self._chances[-1] != len(self._events):
            self._chances.append(len(self._events))

    def _export(self, value: object) -> Remote:
        if id(value) not in self._numbers:
            self._numbers[id(value)] = len(self._objects)
            self._objects.append(value)
            kinds = type(value).__mro__[:-1]
            self._type_names.append(tuple(clean(kind.__name__) for kind in kinds))
        number = self._numbers[id(value)]
        types = self._type_names[number]
        return Remote(number, types, text_of(value), self._screen.window_id(value))


@contextmanager
def _ending_as_python_does() -> Iterator[None]:
    """Print the words given to `sys.exit`, and write out the files that were left open."""
    try:
        yield
    except SystemExit as ending:
        if isinstance(ending.code, str):
            print(ending.code)
    finally:
        for thing in gc.get_objects():
            if isinstance(thing, io.TextIOWrapper | io.BufferedWriter | io.BufferedRandom):
                with suppress(OSError, ValueError):
                    thing.flush()


def _when(time: float | None) -> float:
    return math.inf if time is None else time
