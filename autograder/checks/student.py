"""The `student` fixture: a check's only way to the student's code."""

import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from autograder.checks.call_description import describe_call
from autograder.checks.call_record import CallRecord
from autograder.checks.connection import Connection, Experiment, PastTheCall
from autograder.checks.failure import CheckFailed
from autograder.checks.handle import Handle
from autograder.checks.object_story import ObjectStory
from autograder.checks.pictures.changes import Rules, compare_last_call, compare_whole
from autograder.checks.playing import act, read_actions, rest
from autograder.checks.program_run import ProgramRun
from autograder.checks.run import Run, read_attribute, start_method
from autograder.checks.stand_in import StandIn
from autograder.checks.steps_first import StepsFirst
from autograder.checks.submission import Submission
from autograder.checks.views import View
from autograder.checks.whole_picture import WholePicture
from autograder.model.recording import Recording
from autograder.model.scene import Box, Scene
from autograder.runner import protocol as wire
from autograder.runner.session import Halt, Session
from autograder.runner.values import Remote

T = TypeVar("T")


class Student:
    """The student's program. `student.name(...)` calls their function, or makes their class.

    Example:
        expect(student.roof_height(100)).to_equal(50)
        door = student.Door(window, "Door 1")
    """

    def __init__(
        self, submission: Submission, case: str, experiment: Experiment | None = None
    ) -> None:
        self._submission, self._case = submission, case
        seed = zlib.crc32(f"{submission.seed}:{case}".encode())
        self._connection = Connection(submission, seed, self._wrap)
        self._connection.experiment = experiment or Experiment()
        self.skeleton, self.functions = submission.skeleton, submission.functions
        self.loop_hint = ""  # a check's own hint for an endless loop
        self.runs: list[Run] = []  # the calls of the student's own code
        self.trails = self._connection.trails
        self._handles: dict[int, Handle] = {}
        self._views: dict[int, View] = {}
        self._story = ObjectStory()
        self._pictures_compared = 0
        self.last_run: Run | None = None
        self.failed_run: CallRecord | None = None  # the one that a failure tells of

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in self._submission.template.homes:
            raise AttributeError(f"the skeleton has no function or class called {name!r}")
        return partial(self.call, name)

    def call(self, name: str, *arguments: Any) -> Any:
        """Call one of the student's functions or classes, and return the result.

        Example:
            height = student.call("roof_height", 100)
        """
        value = self.start(name, *arguments, seconds=1).finish()
        if name in self._submission.template.classes and isinstance(value, Handle):
            self._story.name(value)
        return value

    def start(self, name: str, *arguments: Any, seconds: float = 0.5) -> Run:
        """Begin a call, and go on until it waits for input, ends or has had `seconds`.

        Example:
            run = student.start("race", frogs, 430)
            run.wait(2)
        """
        work = self._submission
        if name == "main" and name in work.lab.layout.parts:
            return self.start_program(seconds)
        problem = work.home(name).problem
        if problem:
            raise replace(problem) if isinstance(problem, CheckFailed) else problem
        session = self._connection.loaded(name)
        if name in work.template.classes:
            run = self._new_run(f"{name}.__init__", self._story.tell_making(name, arguments))
        else:
            parameters = self.skeleton[name].parameters if name in self.skeleton else []
            run = self._new_run(name, describe_call(name, parameters, arguments))
        if not work.has(name):
            raise work.missing(name)
        values = session.encode(arguments)
        run.send(wire.Call(work.module_of(name), name, values, self.now + seconds, self._prepare()))
        return run

    def start_program(self, seconds: float = 0.5) -> Run:
        """Begin the whole program as `python FILE` does, and go on until it waits or ends.

        If the file only defines its start function, that is called.

        Example:
            run = student.start_program()
            run.click((40, 160))
            window = student.windows[0]
        """
        main = self._submission.main
        if self._submission.lab.is_judged_whole:
            return self._start_whole(seconds)
        if not main.outline.starts_itself and "main" in main.names:
            return self.start("main", seconds=seconds)
        run = self._new_run("", f"I ran {main.name}.")
        run.send(wire.RunFile(self.now + seconds))
        return run

    def give(self, actions: list[str]) -> None:
        """Give input to the call that is under way, each action once it has come to rest.

        Example:
            run = student.start_program()
            student.give(["type 3", "click 40,160", "fill 1 Ada", "key Return"])
        """
        run = self.runs[-1]
        rest(run)
        for action in read_actions(actions):
            act(run, action)

    def draws_like_solution(
        self,
        subject: str | View | None = None,
        *arguments: Any,
        input: list[str] | None = None,
        after: int | None = None,
        **options: Any,
    ) -> None:
        """Demand the solution's picture: of a function, of the last call, or of the whole program.

        The options are `tolerance`, `allow_extra`, `hint`, `texts`, `colours` and `only`.

        Example:
            student.draws_like_solution("draw_target", student.window(300, 200), 120, 90, 60)
            student.draws_like_solution(window)
            student.draws_like_solution(input=["click 40,160", "click 160,80"], after=2)
        """
        rules, drawings = Rules(**options), self._submission.drawings
        if subject is None:
            whole = WholePicture(
                self._start_again, lambda: self.scene, drawings, input or [], rules
            )
            whole.check(after)
        elif isinstance(subject, View):
            self._pictures_compared += 1
            key = f"{self._case}, picture {self._pictures_compared}: {self.runs[-1].description}"
            compare_last_call(self.runs[-1], subject.id, self.recording, drawings, key, rules)
        else:
            run = self.start(subject, *arguments)
            if input:
                self.give(input)
            run.finish()
            views = [value for value in arguments if isinstance(value, View)] or [run.window]
            drawn = self.scene.windows[views[0].id]
            wanted = drawings.for_call(f"{self._case} #{len(self.runs)}: {run.description}", drawn)
            compare_whole(drawn, wanted, rules)

    def replace(
        self, name: str, answer: Any = None, expects: dict[str, Any] | None = None
    ) -> StandIn:
        """Put a stand-in for a function or a method. `answer` is its result, or gives it.

        `expects` has, for any parameter, its value, its type or a function that tests it.

        Example:
            crash = student.replace("is_crash", False, expects={"cell": (5, 3)})
            student.replace("Button.clicked", lambda button, point: True)
        """
        work = self._submission
        parameters = self.skeleton[name].parameters if name in self.skeleton else None
        respond = answer if callable(answer) else lambda *_: answer
        stand_in = StandIn(parameters, respond, name, dict(expects or {}))
        self._connection.stand_ins[name] = stand_in
        if not work.home(name).problem:
            aliases = [alias.rpartition(".")[2] for alias in work.aliases(name)]
            self._connection.loaded(name).request(
                wire.Replace(work.module_of(name), name, aliases, parameters)
            )
        return stand_in

    def window(self, width: int, height: int, coords: Box | None = None) -> View:
        """Open a window to give to the student's functions. `coords` are given to `setCoords`.

        Example:
            window = student.window(300, 200)
        """
        window: View = self.ask("graphics", "GraphWin", "Check", width, height)
        if coords:
            self.ask(window, "setCoords", *coords)
        return window

    def make(self, name: str, *arguments: Any) -> Any:
        """Call a class of the lab's, of graphics or of graphics_ext, or else "module.name".

        Example:
            frog = student.make("Frog", student.point(50, 50), 20)
        """
        if name in self._submission.lab.layout.classes:
            return self.call(name, *arguments)
        module, _, name = name.rpartition(".")
        library = "graphics" if name in _GRAPHICS else "graphics_ext"
        return self.ask(module or library, name, *arguments)

    def point(self, x: float, y: float) -> Any:
        """Make a Point of graphics.py.

        Example:
            button.clicked(student.point(50, 50))
        """
        return self.ask("graphics", "Point", x, y)

    @property
    def variables(self) -> list[str]:
        """The names of the main file's top-level variables.

        Example:
            "WORDS" in student.variables
        """
        return self._submission.main.variables

    def variable(self, name: str) -> Any:
        """Return the value of one of the main file's top-level variables.

        Example:
            words = student.variable("WORDS")
        """
        self._connection.loaded(name)
        return self.read(None, name)

    def pass_time(self, seconds: float) -> None:
        """Move the clock on between two calls.

        Example:
            student.pass_time(60)
        """
        self.make("time.sleep", seconds)

    def remember(self, find: "Callable[[Student], T]", needs: str) -> T | None:
        """Learn a plain fact by calling the step `needs`, once for all of a submission's checks.

        Ask before anything else in a check. The answer is None when that step does not work.

        Example:
            size = student.remember(find_frog_size, needs="create_frogs")
        """
        memory = self._submission.memory
        if find not in memory:
            memory[find] = None
            if self._submission.can_run(needs):
                other = Student(self._submission, find.__name__)
                try:
                    memory[find] = find(for_checks(other))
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
        """Load the program afresh, with the files that it has saved and these.

        Example:
            student.restart({"scores.txt": "12"})
        """
        added = {
            name: data.encode() if isinstance(data, str) else data
            for name, data in (files or {}).items()
        }
        self._connection.restart(added)
        self._handles, self._views, self.last_run = {}, {}, None
        self._story = ObjectStory()

    @property
    def files(self) -> dict[str, bytes]:
        """What the program's folder holds now.

        Example:
            student.files["scores.txt"] == b"12"
        """
        return self._connection.files()

    @property
    def windows(self) -> list[View]:
        """Every window, in the order opened.

        Example:
            window = student.windows[0]
        """
        return [self._view(window_id) for window_id in self.scene.windows]

    @property
    def scene(self) -> Scene:
        """Every window and item as plain records.

        Example:
            student.scene.windows[window.id].items
        """
        return self._connection.scene

    @property
    def recording(self) -> Recording:
        """Everything that has happened on the screen and in the terminal.

        Example:
            student.recording.dialogue()
        """
        return self._connection.recording

    @property
    def moment(self) -> int:
        """The number of events so far.

        Example:
            before = student.moment
        """
        return self._connection.moment

    @property
    def now(self) -> float:
        """The virtual time, in seconds.

        Example:
            began = student.now
        """
        return self.session.now

    @property
    def chances(self) -> list[int]:
        """The moments at which the program drew random numbers.

        Example:
            is_random = bool(student.chances)
        """
        return self.session.chances

    def output(self, since: int = 0) -> str:
        """What the terminal has shown since a moment.

        Example:
            "You win" in student.output(since=before)
        """
        return Recording(self.recording.events[since:]).dialogue()

    def ask(self, owner: object, name: str, *arguments: Any) -> Any:
        """Call a handle's method, or a function of the module named `owner`, for its result.

        Example:
            scores = student.ask("storage", "load_scores")
        """
        return self.begin(owner, name, *arguments, seconds=60).finish()

    def begin(self, owner: object, name: str, *arguments: Any, seconds: float = 0.5) -> Run:
        """Begin a method's call, and go on until it waits for input, ends or has had `seconds`.

        Example:
            run = student.begin(dialog, "interact")
            run.click((50, 50))
        """
        class_name = self._own_class(owner)
        if not class_name or not isinstance(owner, Handle):
            return start_method(self._connection, owner, name, arguments, seconds)
        run = self._new_run(f"{class_name}.{name}", self._story.tell_method(owner, name, arguments))
        target, *values = self.session.encode([owner, *arguments])
        run.send(wire.Call(target, name, values, self.now + seconds, self._prepare()))
        return run

    def ask_each(self, calls: Iterable[tuple[Any, ...]]) -> list[Any]:
        """Make several calls in one exchange, which is quicker. Each is (owner, name, *arguments).

        Example:
            x, y = student.ask_each([(point, "getX"), (point, "getY")])
        """
        encode = self._connection.loaded().encode
        encoded = [encode(call) for call in calls]
        batch = [wire.Call(owner, str(name), values) for owner, name, *values in encoded]
        run = Run(self._connection)
        run.send(wire.Calls(batch))
        return list(run.finish())

    def read(self, owner: object, name: str) -> Any:
        """The value of an attribute of a handle, or of the module named `owner`.

        Example:
            speed = student.read("settings", "SPEED")
        """
        return read_attribute(self._connection, owner, name)

    # The rest is for the grader.

    @property
    def crashed_run(self) -> ProgramRun | None:
        """The first run of the whole program that ended in a crash."""
        return next((run for run in self.runs if isinstance(run, ProgramRun) and run.crash), None)

    @property
    def has_stopped(self) -> bool:
        """Did the last call end with an error, or at a limit?"""
        return bool(self.last_run and self.last_run.has_stopped)

    @property
    def sessions(self) -> list[Session]:
        """One for each load of the program."""
        return self._connection.sessions

    @property
    def halt(self) -> Halt | None:
        """The limit that ended the program's process, if one did."""
        return self.session.ending

    def improvise(self) -> None:
        """Run the whole program with made-up input, keeping all that it draws."""
        self._connection.events_kept_at_limit = None
        self._start_whole(0.5).improvise()

    @property
    def session(self) -> Session:
        return self._connection.session

    @property
    def stand_ins(self) -> dict[str, StandIn]:
        """By the name of the function that each has replaced."""
        return self._connection.stand_ins

    @property
    def missing_modules(self) -> list[str]:
        """The modules that this run has imported and this Python lacks."""
        return self._connection.missing_modules

    def end(self) -> None:
        self._connection.end()

    @property
    def is_recording_drawings(self) -> bool:
        """Is this the solution's run in `labkit build`?"""
        return self._submission.drawings.recorded is not None

    @property
    def is_repeating_a_failure(self) -> bool:
        """Is this a case that has failed already, and is run again to find the cause?"""
        return self._connection.experiment.run is not None

    def begin_try(self, label: str) -> None:
        """Forget the runs so far, and their crashes. Each label has its own stored drawings."""
        self._case = self._case.partition(" | ")[0] + (f" | {label}" if label else "")
        self.runs.clear()
        self._pictures_compared = 0
        self.restart()
        self._connection.forget_saved_files()
        if not label:
            self._connection.repeat_first_seed()
        self.trails.clear()

    def _start_again(self) -> Run:
        if self.runs:
            self.restart()
        return self.start_program()

    def _start_whole(self, seconds: float) -> ProgramRun:
        self.last_run = run = ProgramRun(self._connection)
        self.runs.append(run)
        run.begin(seconds)
        return run

    def _own_class(self, value: object) -> str:
        """The name of the object's class if it is one of the lab's, and otherwise empty."""
        types = value.remote.types if isinstance(value, Handle) else ()
        return next((name for name in types if name in self._submission.template.classes), "")

    def _new_run(self, name: str, description: str) -> Run:
        experiment = self._connection.experiment
        if experiment.is_for_one_call and experiment.run == len(self.runs) - 1:
            raise PastTheCall
        self.last_run = run = Run(self._connection, name, description)
        self.runs.append(run)
        return run

    def _prepare(self) -> wire.Watch:
        """Make any edit that is for the newest run, and return how closely that run is followed."""
        experiment = self._connection.experiment
        is_failed_run = experiment.run == len(self.runs) - 1
        if not experiment.edit:
            return "values" if is_failed_run else ""
        if is_failed_run and experiment.is_for_one_call:
            self.session.request(experiment.edit)
        return "length"

    def _view(self, window_id: int) -> View:
        if window_id not in self._views:
            self._views[window_id] = View(self._connection, window_id)
        return self._views[window_id]

    def _wrap(self, remote: Remote) -> Handle | View:
        if remote.window is None:
            if remote.id not in self._handles:
                self._handles[remote.id] = Handle(self._connection, remote, self.ask)
            handle = self._handles[remote.id]
            handle.remote = remote
            return handle
        view = self._view(remote.window)
        view.remote = remote
        return view


def for_checks(student: Student) -> Student:
    """The fixture as a check gets it: a step's name comes before the fixture's own."""
    work = student._submission
    if set(work.lab.defined_steps) & {*vars(Student), *vars(student)}:
        return cast(Student, StepsFirst(student, work))
    return student


_GRAPHICS = {
    "GraphWin", "Point", "Line", "Circle", "Oval", "Rectangle", "Polygon", "Text", "Entry", "Image",
}  # fmt: skip
