"""What is known of one submission before any check runs, shared by all of its checks."""

import ast
from typing import Any

from msgspec.structs import replace

from autograder.checks import wording
from autograder.checks.drawings import Drawings
from autograder.checks.failure import CheckFailed
from autograder.model.errors import LabError
from autograder.model.lab import Lab
from autograder.model.program import Program, as_shown
from autograder.runner import protocol as wire
from autograder.runner.outline import functions_of
from autograder.runner.runner import Runner
from autograder.runner.session import Halt
from autograder.runner.spelling import likely_name

_REPLAY_BYTES = 4 << 20  # for all failures together; later ones have words only


class Template:
    """The lab's own files, read once for a whole class."""

    def __init__(self, lab: Lab) -> None:
        self.lab, self.drawings = lab, Drawings(lab)
        is_new = lab.solutions and not lab.skeleton_copy.exists()
        try:
            skeleton = (lab.folder / lab.file_name if is_new else lab.skeleton_copy).read_bytes()
            functions = functions_of(ast.parse(skeleton, lab.file_name), skeleton)
            self.given = {name: (lab.folder / name).read_bytes() for name in lab.settings.given}
            self.editable = {
                name: (lab.folder / name).read_bytes() for name in lab.settings.editable
            }
        except (OSError, SyntaxError) as error:
            raise LabError(f"A file of the lab in {lab.folder} is damaged: {error}") from None
        self.skeleton = {function.name: function for function in functions if function.top_level}


class Submission:
    def __init__(self, template: Template, program: Program, runner: Runner, seed: int) -> None:
        self.lab, self.skeleton, self.drawings = template.lab, template.skeleton, template.drawings
        self.runner, self.seed, self.limits = runner, seed, self.lab.settings.limits
        own = {k: v for k, v in program.files.items() if k not in self.lab.settings.saved}
        files = template.editable | own | template.given
        self.program = Program(program.main, files, self.lab.settings.given)
        self.memory: dict[object, Any] = {}
        self.room_for_replays = _REPLAY_BYTES
        self.halted: set[str] = set()  # the steps that passed a limit
        self.missing_modules: set[str] = set()  # imported on loading, or in a public case
        self.outline: list[wire.Function] = []
        self.functions: dict[str, wire.Function] = {}
        self.names: list[str] = []
        self.variables: list[str] = []
        self.starts_itself = False
        self.load_error: CheckFailed | None = None
        self.problem: CheckFailed | Halt | None = None  # why nothing at all can be checked
        self.loops: list[wire.Place] = []
        # If a step that an assignment calls never ends, only that step should pay.
        for may_call_steps in (True, False):
            self.load = wire.Load(self.lab.step_names, may_call_steps)
            try:
                self.problem = None
                return self._survey()
            except Halt as halt:
                self.problem = halt
                if halt.place.function not in self.lab.step_names:
                    return
                self.loops.append(halt.place)

    def _survey(self) -> None:
        session = self.runner.start(self.program, self.limits, self.seed, 0)
        outline = session.request(wire.Survey()).outcome
        if isinstance(outline, wire.Raised):
            self.problem = wording.explain_syntax(outline)
            return
        loaded = session.request(self.load).outcome
        if not isinstance(outline, wire.Outline) or not isinstance(loaded, wire.Loaded):
            raise session.halt(wire.Halted("garbage"))
        session.check_scratch()
        self.missing_modules.update(session.missing_modules)
        self.outline, self.starts_itself = outline.functions, outline.starts_itself
        self.functions = {found.name: found for found in self.outline if found.top_level}
        self.names, self.variables = loaded.names, loaded.variables
        self.load_error = wording.explain(loaded.errors[0]) if loaded.errors else None

    def note_halt(self, step: str, halt: Halt) -> None:
        """Remember what ended a step, so that the other steps do not wait as long for it."""
        self.halted.add(step)
        if halt.reason.cause == "cpu_seconds" and halt.place.function:
            self.loops.append(halt.place)
        if halt.reason.cause == "wall_seconds":
            # This work has no score now, so a shorter wait cannot change its grade.
            shorter = max(1, self.lab.settings.limits.wall_seconds // 20)
            self.limits = replace(self.limits, wall_seconds=shorter)

    def is_started(self, step: str) -> bool:
        names = {step, *self.aliases(step)}
        found = [function for function in self.outline if function.name in names]
        if not found:
            return step in self.names
        return any(self._has_work(function, step) for function in found)

    def can_run(self, step: str) -> bool:
        return self.is_started(step) and step not in self.halted

    def aliases(self, name: str) -> list[str]:
        """What the student called a function that is missing."""
        if name in self.names:
            return []
        others = [other for other in self.functions if other not in self.skeleton]
        return [likely] if (likely := likely_name(name, others)) else []

    def missing(self, name: str) -> CheckFailed:
        message, hint, line = f"Your file has no function called `{name}`.", "", 0
        if nested := [function for function in self.outline if function.name == name]:
            hint = "It is indented inside something else. Move its `def` to the left margin."
            line = nested[0].line
        elif aliases := self.aliases(name):
            hint = f"It has `{aliases[0]}`. Rename that to `{name}`, wherever it is used."
            line = self.functions[aliases[0]].line
        return CheckFailed("Function missing", message, hint, line=line, lacks="name")

    def obstacle(self, step: str) -> CheckFailed | None:
        """A fault that fails a started step before its checks run."""
        last = self.functions.get(step)
        if last and not self._has_work(last, step):
            message = f"`{step}` is defined twice. Python uses the last one, which is unfinished."
            return CheckFailed("Defined twice", message, "Delete this one.", line=last.line)
        # A file that crashes before it starts costs one step: the last, which runs the rest.
        return self.load_error if step == self.lab.step_names[-1] else None

    def sources(self) -> dict[str, str]:
        """The student's own code, main file first."""
        main, files = self.program.main, self.program.files
        names = [
            name
            for name in sorted(files)
            if name.endswith(".py")
            and name not in (main, "graphics.py")
            and self.lab.role_of(name) in ("program", "extra", "editable", "other")
        ]
        return {name: self.source(name) for name in [main, *names[:20]]}

    def source(self, name: str) -> str:
        return as_shown(self.program.files.get(name, b""))

    def _has_work(self, function: wire.Function, step: str) -> bool:
        untouched = self.skeleton[step].body if step in self.skeleton else ""
        return function.body not in ("", untouched)
