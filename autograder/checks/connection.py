"""One check's connection to the student's process. Student, Run, View and Handle share it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from autograder.checks.stand_in import StandIn
from autograder.checks.submission import Submission
from autograder.checks.trail import Kind, Trail
from autograder.model.recording import Recording
from autograder.model.scene import Scene
from autograder.runner import protocol as wire
from autograder.runner.session import Session
from autograder.runner.values import Remote

EVENTS_KEPT_AT_LIMIT = 2000


class Experiment(NamedTuple):
    """How a failed case is run again, to find the cause."""

    run: int | None = None  # the number of the call that failed, from 0
    edit: wire.Redefine | None = None  # with none, that call's lines are followed
    is_for_one_call: bool = False  # any edit is made just before that call, and no later one is run


class PastTheCall(Exception):
    """Ends an experiment on one call, when the check goes on to the next."""


class Connection:
    def __init__(self, submission: Submission, seed: int, wrap: Callable[[Remote], Any]) -> None:
        """`wrap` makes what a check holds in place of an object in the student's process."""
        self.submission, self._wrap = submission, wrap
        self._first_seed = self._seed = seed
        self.stand_ins: dict[str, StandIn] = {}
        self.sessions: list[Session] = []
        self.trails: list[Trail] = []  # one for each load of the program
        self._first_files = submission.program.files
        self._session: Session | None = None
        self._loaded: set[str] = set()  # the files whose definitions have been run
        self.experiment = Experiment()
        self.events_kept_at_limit: int | None = EVENTS_KEPT_AT_LIMIT

    @property
    def session(self) -> Session:
        """The run of the program. It starts when it is first needed."""
        if self._session is None:
            work = self.submission
            self._session = work.runner.start(
                work.program,
                work.limits,
                self._seed,
                self.events_kept_at_limit,
                self._first_files,
                work.loops,
            )
            self._session.wrap = self._wrap
            self.sessions.append(self._session)
            self.trails.append(Trail(self._session.recording, self._session.chances))
        return self._session

    def note(self, kind: Kind, name: str = "", details: str = "") -> None:
        """Add a milestone to this load's trail."""
        now = self.session.now
        self.trails[-1].add(kind, now, name, details)

    def loaded(self, name: str | None = None) -> Session:
        """The session, once the definitions have been run in the file that has `name`.

        With no name, that is done only for a lab of functions in one file.
        """
        work = self.submission
        if name is None and (work.lab.layout.parts or work.lab.layout.modules):
            return self.session
        file = work.home(name or "")
        if file.load and file.name not in self._loaded:
            self._loaded.add(file.name)
            self.session.request(file.load)
            edit = None if self.experiment.is_for_one_call else self.experiment.edit
            if edit and edit.module == work.module_of(name or ""):
                self.session.request(edit)
        return self.session

    @property
    def scene(self) -> Scene:
        return self._session.scene if self._session else Scene()

    @property
    def recording(self) -> Recording:
        return self._session.recording if self._session else Recording()

    def coordinates(self, window: int) -> wire.Coordinates:
        """Pixels, unless the program has called `setCoords` on this window."""
        known = self._session.coordinates if self._session else {}
        return known.get(window, (0, 0, 1, 1))

    @property
    def moment(self) -> int:
        return len(self.recording.events)

    @property
    def missing_modules(self) -> list[str]:
        return self._session.missing_modules if self._session else []

    def files(self) -> dict[str, bytes]:
        """What the program's folder holds now."""
        self.session.check_scratch()
        return self.submission.runner.workspace.files()

    def restart(self, added: dict[str, bytes]) -> None:
        """Make the next request begin a new run, with the files of this one and those added."""
        kept = self.files() if self._session else self._first_files
        self._first_files = kept | added
        self._seed += 1
        self._session, self._loaded, self.stand_ins = None, set(), {}

    def forget_saved_files(self) -> None:
        self._first_files = self.submission.program.files

    def repeat_first_seed(self) -> None:
        self._seed = self._first_seed

    def answer(self, calling: wire.Calling, place: wire.Place) -> wire.Answer:
        """Give the program's call to its stand-in, and return the reply to send."""
        if calling.name not in self.stand_ins:
            raise self.session.halt(wire.Halted("garbage"))
        arguments = self.session.decode(calling.arguments)
        order = sum(len(stand_in.calls) for stand_in in self.stand_ins.values())
        line = place.line if place.file == self.submission.program.main else 0
        self.note("stand-in", calling.name)
        facts = self.moment, self.session.now, line, order
        result = self.stand_ins[calling.name].take(arguments, calling.parameters, *facts)
        return wire.Answer(self.session.encode([result, *arguments]))

    def end(self) -> None:
        """Close the run. Raises Halt if it wrote too much since the runner last looked."""
        if self._session:
            self._session.close()
            self._session.check_scratch()
