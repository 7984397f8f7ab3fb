"""The `student` fixture: a check's only way to the student's code."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from autograder.checks.call_description import describe_call
from autograder.checks.comparison import compare
from autograder.checks.connection import Connection
from autograder.checks.failure import CheckFailed
from autograder.checks.handle import Handle
from autograder.checks.run import Run, call_method, read_attribute, start_method
from autograder.checks.stand_in import StandIn
from autograder.checks.submission import Submission
from autograder.checks.views import View
from autograder.model.recording import Recording
from autograder.model.scene import Scene
from autograder.runner import protocol as wire
from autograder.runner.session import Halt, Session
from autograder.runner.values import Remote

T = TypeVar("T")


class Student:
    """`student.name(...)` is short for `student.call("name", ...)`."""

    def __init__(self, submission: Submission, case: str) -> None:
        self._submission, self._case = submission, case
        seed = zlib.crc32(f"{submission.seed}:{case}".encode())
        self._connection = Connection(submission, seed, self._wrap)
        self.skeleton, self.functions = submission.skeleton, submission.functions
        self.loop_hint = ""  # a check's own hint for an endless loop
        self.runs: list[Run] = []  # the calls of the student's own code
        self._handles: dict[int, Handle] = {}
        self._views: dict[int, View] = {}
        self.last_run: Run | None = None

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in self.skeleton:
            raise AttributeError(f"the skeleton has no function called {name!r}")
        return partial(self.call, name)

    def call(self, name: str, *arguments: Any) -> Any:
        """Call one of the student's functions and return its result."""
        return self.start(name, *arguments, seconds=1).finish()

    def start(self, name: str, *arguments: Any, seconds: float = 0.5) -> Run:
        """Begin a call, and go on until it waits for input, ends or has had `seconds`."""
        session = self._connection.loaded()
        parameters = self.skeleton[name].parameters if name in self.skeleton else []
        run = self._new_run(name, describe_call(name, parameters, arguments))
        if name not in self._submission.names:
            raise self._submission.missing(name)
        run.send(wire.Call(None, name, session.encode(arguments), self.now + seconds))
        return run

    def start_program(self, seconds: float = 0.5) -> Run:
        """Begin the whole file as `python FILE` does, and go on until it waits or ends."""
        if not self._submission.starts_itself and "main" in self._submission.names:
            return self.start("main", seconds=seconds)
        run = self._new_run("", f"I ran {self._submission.program.main}.")
        run.send(wire.RunFile(self.now + seconds))
        return run

    def draws_like_solution(
        self,
        name: str,
        *arguments: Any,
        tolerance: float = 2,
        allow_extra: bool = False,
        hint: str = "",
    ) -> None:
        """Call a function, and demand that its window shows what the solution's does."""
        run = self.start(name, *arguments)
        run.finish()
        views = [value for value in arguments if isinstance(value, View)] or self.windows[-1:]
        if not views:
            raise CheckFailed("No window", "I expected it to open a window, but it did not.", hint)
        drawn = self.scene.windows[views[0].id]
        key = f"{self._case} #{len(self.runs)}: {run.description}"
        compare(drawn, self._submission.drawings.for_call(key, drawn), tolerance, allow_extra, hint)

    def replace(self, name: str, answer: Any = None) -> StandIn:
        """Put a stand-in for a function. `answer` is its result, or a function that gives it."""
        parameters = self.skeleton[name].parameters if name in self.skeleton else None
        stand_in = StandIn(parameters, answer if callable(answer) else lambda *_: answer)
        self._connection.stand_ins[name] = stand_in
        self._connection.loaded().request(wire.Replace(name, self._submission.aliases(name)))
        return stand_in

    def window(self, width: int, height: int) -> View:
        """Open a window to give to the student's functions."""
        window: View = self.make("GraphWin", "Check", width, height)
        return window

    def make(self, name: str, *arguments: Any) -> Any:
        """Call a class or function of graphics, of graphics_ext, or of a module: "module.name"."""
        module, _, name = name.rpartition(".")
        library = "graphics" if name in _GRAPHICS else "graphics_ext"
        return self.ask(module or library, name, *arguments)

    def point(self, x: float, y: float) -> Any:
        return self.make("Point", x, y)

    @property
    def variables(self) -> list[str]:
        """The names of the file's top-level variables."""
        return self._submission.variables

    def variable(self, name: str) -> Any:
        return self.read(None, name)

    def pass_time(self, seconds: float) -> None:
        self.make("time.sleep", seconds)

    def remember(self, find: "Callable[[Student], T]", needs: str) -> T | None:
        """Learn a plain fact by calling the step `needs`, once for all of a submission's checks.

        Ask before anything else in a check. The answer is None when that step does not work.
        """
        memory = self._submission.memory
        if find not in memory:
            memory[find] = None
            if self._submission.can_run(needs):
                other = Student(self._submission, find.__name__)
                try:
                    memory[find] = find(other)
                except CheckFailed:
                    pass
                except Halt as halt:
                    if halt.reason.cause == "wall_seconds":
                        raise  # the step may work, so None would be a guess
                with suppress(Halt):
                    other.end()
        fact: T | None = memory[find]
        return fact

    def restart(self, files: dict[str, str | bytes] | None = None) -> None:
        """Load the program afresh, with the files that it has saved and these."""
        added = {
            name: data.encode() if isinstance(data, str) else data
            for name, data in (files or {}).items()
        }
        self._connection.restart(added)
        self._handles, self._views, self.last_run = {}, {}, None

    @property
    def files(self) -> dict[str, bytes]:
        """What the program's folder holds now."""
        return self._connection.files()

    @property
    def windows(self) -> list[View]:
        """Every window, in the order opened."""
        return [self._view(window_id) for window_id in self.scene.windows]

    @property
    def scene(self) -> Scene:
        return self._connection.scene

    @property
    def recording(self) -> Recording:
        return self._connection.recording

    @property
    def moment(self) -> int:
        return self._connection.moment

    @property
    def now(self) -> float:
        return self.session.now

    @property
    def chances(self) -> list[int]:
        """The moments at which the program drew random numbers."""
        return self.session.chances

    def output(self, since: int = 0) -> str:
        """What the terminal has shown since a moment."""
        return Recording(self.recording.events[since:]).dialogue()

    def ask(self, owner: object, name: str, *arguments: Any) -> Any:
        """Call a handle's method, or a function of the module named `owner`, for its result."""
        return call_method(self._connection, owner, name, *arguments)

    def begin(self, owner: object, name: str, *arguments: Any, seconds: float = 0.5) -> Run:
        """Begin a method's call, and go on until it waits for input, ends or has had `seconds`."""
        return start_method(self._connection, owner, name, arguments, seconds)

    def ask_each(self, calls: Iterable[tuple[Any, ...]]) -> list[Any]:
        """Several of `ask` in one exchange, which is quicker. Each is (owner, name, *arguments)."""
        encode = self._connection.loaded().encode
        encoded = [encode(call) for call in calls]
        batch = [wire.Call(owner, str(name), values) for owner, name, *values in encoded]
        run = Run(self._connection)
        run.send(wire.Calls(batch))
        return list(run.finish())

    def read(self, owner: object, name: str) -> Any:
        """The value of an attribute of a handle, or of the module named `owner`."""
        return read_attribute(self._connection, owner, name)

    # Checks seldom need the rest.

    @property
    def session(self) -> Session:
        return self._connection.session

    @property
    def missing_modules(self) -> list[str]:
        """The modules that this run has imported and this Python lacks."""
        return self._connection.missing_modules

    def answer(self, calling: wire.Calling, place: wire.Place) -> wire.Answer:
        return self._connection.answer(calling, place)

    def end(self) -> None:
        self._connection.end()

    def _new_run(self, name: str, description: str) -> Run:
        self.last_run = run = Run(self._connection, name, description)
        self.runs.append(run)
        return run

    def _view(self, window_id: int) -> View:
        return self._views.setdefault(window_id, View(self._connection, window_id))

    def _wrap(self, remote: Remote) -> Handle | View:
        if remote.window is None:
            handle = self._handles.setdefault(remote.id, Handle(self._connection, remote))
            handle.remote = remote
            return handle
        view = self._view(remote.window)
        view.remote = remote
        return view


_GRAPHICS = {
    "GraphWin", "Point", "Line", "Circle", "Oval", "Rectangle", "Polygon", "Text", "Entry", "Image",
}  # fmt: skip
