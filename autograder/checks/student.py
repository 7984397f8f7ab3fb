"""The `student` fixture: a check's only way to the student's code."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from autograder.checks import wording
from autograder.checks.comparison import compare
from autograder.checks.failure import CheckFailed
from autograder.checks.run import Run
from autograder.checks.stand_in import StandIn
from autograder.checks.views import Handle, View
from autograder.model.recording import Recording
from autograder.model.scene import Scene
from autograder.runner import protocol as wire
from autograder.runner.session import Halt, Session
from autograder.runner.values import Remote

if TYPE_CHECKING:
    from autograder.checks.submission import Submission

T = TypeVar("T")
EVENTS_KEPT_AT_LIMIT = 2000


class Student:
    """`student.name(...)` is short for `student.call("name", ...)`."""

    def __init__(self, submission: "Submission", case: str) -> None:
        self._submission, self._case = submission, case
        self._seed = zlib.crc32(f"{submission.seed}:{case}".encode())
        self.skeleton, self.functions = submission.skeleton, submission.functions
        self._program, self._files = submission.program, submission.program.files
        self.loop_hint = ""  # a check's own hint for an endless loop
        self.runs: list[Run] = []  # the calls of the student's own code
        self._reset()

    def _reset(self) -> None:
        self._session: Session | None = None
        self._is_loaded = False
        self._stand_ins: dict[str, StandIn] = {}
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
        session = self._loaded()
        parameters = self.skeleton[name].parameters if name in self.skeleton else []
        run = self._new_run(name, wording.describe_call(name, parameters, arguments))
        if name not in self._submission.names:
            raise self._submission.missing(name)
        run.send(wire.Call(None, name, session.encode(arguments), self.now + seconds))
        return run

    def start_program(self, seconds: float = 0.5) -> Run:
        """Like `start`, for the whole file as `python FILE` runs it."""
        if not self._submission.starts_itself and "main" in self._submission.names:
            return self.start("main", seconds=seconds)
        run = self._new_run("", f"I ran {self._program.main}.")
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
        self._stand_ins[name] = stand_in
        self._loaded().request(wire.Replace(name, self._submission.aliases(name)))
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
                with suppress(CheckFailed, Halt):
                    memory[find] = find(other)
                with suppress(Halt):
                    other.end()
        fact: T | None = memory[find]
        return fact

    def restart(self, files: dict[str, str | bytes] | None = None) -> None:
        """Load the program afresh, with the files that it has saved and these."""
        kept = self.files if self._session else self._files
        given = {k: v.encode() if isinstance(v, str) else v for k, v in (files or {}).items()}
        self._files = kept | given
        self._seed += 1
        self._reset()

    @property
    def files(self) -> dict[str, bytes]:
        """What the program's folder holds now."""
        self.session.check_scratch()
        workspace = self._submission.runner.workspace
        found = {name: workspace.read(name) for name in workspace.names()}
        return {name: data for name, data in found.items() if data is not None}

    @property
    def windows(self) -> list[View]:
        """Every window, in the order opened."""
        return [self._view(window_id) for window_id in self.scene.windows]

    @property
    def scene(self) -> Scene:
        return self._session.scene if self._session else Scene()

    @property
    def recording(self) -> Recording:
        return self._session.recording if self._session else Recording()

    @property
    def moment(self) -> int:
        return len(self.recording.events)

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

    # The rest serves Run and Handle.

    @property
    def session(self) -> Session:
        if self._session is None:
            runner, limits = self._submission.runner, self._submission.lab.settings.limits
            self._session = runner.start(
                self._program,
                limits,
                self._seed,
                EVENTS_KEPT_AT_LIMIT,
                self._files,
                self._submission.loops,
            )
            self._session.wrap = self._wrap
        return self._session

    def ask(self, owner: object, name: str, *arguments: Any) -> Any:
        """Call a method of a handle, or a function of the module with this name."""
        return self.begin(owner, name, *arguments, seconds=60).finish()

    def begin(self, owner: object, name: str, *arguments: Any, seconds: float = 0.5) -> Run:
        """As `start` is to `call`, so this is to `ask`."""
        encoded, *values = self._loaded().encode([owner, *arguments])
        run = Run(self, "", "")
        run.send(wire.Call(encoded, name, values, self.now + seconds))
        return run

    def ask_each(self, calls: Iterable[tuple[Any, ...]]) -> list[Any]:
        """Several of `ask` in one exchange, which is quicker. Each is (owner, name, *arguments)."""
        encode = self._loaded().encode
        encoded = [encode(call) for call in calls]
        batch = [wire.Call(owner, str(name), values) for owner, name, *values in encoded]
        return list(self._request(wire.Calls(batch)))

    def read(self, owner: object, name: str) -> Any:
        return self._request(wire.Call(self._loaded().encode([owner])[0], name, None))

    def end(self) -> None:
        """After the check. Raises Halt if it wrote too much between two of the runner's looks."""
        if self._session:
            self._session.close()
            self._session.check_scratch()

    def answer(self, calling: wire.Calling, place: wire.Place) -> wire.Answer:
        if calling.name not in self._stand_ins:
            raise self.session.halt(wire.Halted("garbage"))
        arguments = self.session.decode(calling.arguments)
        order = sum(len(each.calls) for each in self._stand_ins.values())
        facts = self.moment, self.now, place.line if place.file == self._program.main else 0, order
        result = self._stand_ins[calling.name].take(arguments, calling.parameters, *facts)
        return wire.Answer(self.session.encode([result, *arguments]))

    def _new_run(self, name: str, description: str) -> Run:
        self.last_run = run = Run(self, name, description)
        self.runs.append(run)
        return run

    def _request(self, call: wire.Call | wire.Calls) -> Any:
        run = Run(self, "", "")
        run.send(call)
        return run.finish()

    def _loaded(self) -> Session:
        if not self._is_loaded:
            self._is_loaded = True
            self.session.request(self._submission.load)
        return self.session

    def _view(self, window_id: int) -> View:
        return self._views.setdefault(window_id, View(self, window_id))

    def _wrap(self, remote: Remote) -> Handle | View:
        if remote.window is None:
            handle = self._handles.setdefault(remote.id, Handle(self, remote))
            handle.remote = remote
            return handle
        view = self._view(remote.window)
        view.remote = remote
        return view


_GRAPHICS = {
    "GraphWin", "Point", "Line", "Circle", "Oval", "Rectangle", "Polygon", "Text", "Entry", "Image",
}  # fmt: skip
