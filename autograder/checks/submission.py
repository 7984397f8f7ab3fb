"""What is known of one submission before any check runs, shared by all of its checks."""

from typing import Any

from msgspec.structs import replace

from autograder.checks import wording
from autograder.checks.failure import CheckFailed
from autograder.checks.student_code import StudentCode
from autograder.checks.student_file import StudentFile
from autograder.checks.template import Template
from autograder.model.program import Program, as_shown
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner
from autograder.runner.session import Halt
from autograder.runner.spelling import likely_name

_REPLAY_BYTES = 4 << 20  # for all failures together; later ones have words only
_MOST_FILES = 20


class Submission:
    def __init__(self, template: Template, program: Program, runner: Runner, seed: int) -> None:
        self.template, self.runner, self.seed = template, runner, seed
        self.lab, self.skeleton, self.drawings = template.lab, template.skeleton, template.drawings
        self.limits = self.lab.settings.limits
        self.program = self._completed(program)
        self.code = StudentCode(self.program)
        self.memory: dict[object, Any] = {}
        self.room_for_replays = _REPLAY_BYTES
        self.halted: set[str] = set()  # the steps that passed a limit
        self.missing_modules: set[str] = set()  # imported on loading, or in a public case
        self.loops: list[wire.Place] = []
        # In a lab of one file, the student's other files are reached only through it.
        names = self._own_files() if self.lab.layout.modules else [program.main]
        self.files = {name: self._survey(name) for name in names}
        self.main = self.files[program.main]
        self._homes = {name: self._find_home(name) for name in template.homes}
        self._load_files()

    @property
    def problem(self) -> CheckFailed | Halt | None:
        """Why nothing at all can be checked."""
        if self.lab.layout.modules or (self.lab.is_judged_whole and self.main.load):
            return None  # some steps do not need the main file's definitions
        return self.main.problem

    @property
    def functions(self) -> dict[str, wire.Function]:
        """The student's functions and methods, by names such as "race" and "Button.clicked"."""
        found: dict[str, wire.Function] = {}
        for file in reversed(self.files.values()):
            found |= file.functions
        return found

    def home(self, name: str) -> StudentFile:
        """The file that has this function, class or method, or should have it."""
        return self._homes.get(name.partition(".")[0], self.main)

    def module_of(self, name: str) -> str | None:
        """The module that has it, or None for the main file."""
        file = self.home(name)
        return None if file is self.main else file.name.removesuffix(".py")

    def has(self, name: str) -> bool:
        """Can this function or class be called? A library's class of that name does not count."""
        file = self.home(name)
        if name in self.lab.layout.classes and name not in file.classes:
            return False
        return name in file.names

    def note_halt(self, step: str, halt: Halt) -> None:
        """Remember what ended a step, so that the other steps do not wait as long for it."""
        self.halted.add(step)
        self.note_loop(halt)
        if halt.reason.cause == "wall_seconds":
            # This work has no score now, so a shorter wait cannot change its grade.
            shorter = max(1, self.lab.settings.limits.wall_seconds // 20)
            self.limits = replace(self.limits, wall_seconds=shorter)

    def note_loop(self, halt: Halt) -> None:
        if halt.reason.cause == "cpu_seconds" and halt.place.function:
            self.loops.append(halt.place)

    def is_started(self, step: str) -> bool:
        is_part = step in self.lab.layout.parts
        if step in self.lab.rubrics or (is_part and self.template.is_main_given):
            return any(map(self.has_work, self.files.values()))
        if is_part:
            return self.has_work(self.main)
        file = self.home(step)
        if file.problem:
            return file.name in self.program.files
        names = {step, *self.aliases(step)}
        bodies = [found.body for found in file.outline.classes if found.name in names]
        bodies += [
            found.body for found in file.outline.functions if names & {found.name, found.full_name}
        ]
        if bodies:
            return any(self._is_written(body, step) for body in bodies)
        class_name = step.rpartition(".")[0]
        if class_name in file.classes:
            return file.classes[class_name].has_bases  # it may inherit the method
        return bool(self.aliases(class_name)) if class_name else self.has(step)

    def has_work(self, file: StudentFile) -> bool:
        """Is it there, and more than its skeleton?"""
        if file.problem and not file.load:
            return file.name in self.program.files  # Python cannot read it
        return self.template.has_work(file.outline)

    def can_run(self, step: str) -> bool:
        return self.is_started(step) and step not in self.halted

    def aliases(self, name: str) -> list[str]:
        """What the student called a function, class or method that is missing."""
        file = self.home(name)
        if self.has(name) or name in file.functions:
            return []
        owner, dot, own_name = name.rpartition(".")
        others = [
            found.name
            for found in file.functions.values()
            if found.owner == owner and found.full_name not in self.skeleton
        ]
        if name in self.template.classes:
            others = [other for other in file.classes if other not in self.template.classes]
        likely = likely_name(own_name, others)
        return [owner + dot + likely] if likely else []

    def missing(self, name: str) -> CheckFailed:
        """The failure for a function or class that cannot be called."""
        file = self.home(name)
        kind = "class" if name in self.template.classes else "function"
        subject = f"Your {file.name}" if self.lab.layout.modules else "Your file"
        hint, line, aliases = "", 0, self.aliases(name)
        nested = [function for function in file.outline.functions if function.name == name]
        if nested:
            hint = "It is indented inside something else. Move its `def` to the left margin."
            line = nested[0].line
        elif aliases:
            hint = f"It has `{aliases[0]}`. Rename that to `{name}`, wherever it is used."
            line = file.line_of(aliases[0])
        message = f"{subject} has no {kind} called `{name}`."
        heading = f"{kind.capitalize()} missing"
        failure = CheckFailed(heading, message, hint, line=line, file=file.name, lacks="name")
        failure.is_cause = failure.is_fault = bool(line)
        return failure

    def obstacle(self, step: str) -> CheckFailed | Halt | None:
        """A fault that fails a step before its checks run."""
        if step in self.lab.layout.parts:
            return None if self.main.load else self.main.problem
        file = self.home(step)
        if file.problem:
            return file.problem
        if not self.is_started(step):
            return None
        last = file.definition(step)
        if last and not self._is_written(last.body, step):
            message = f"`{step}` is defined twice. Python uses the last one, which is unfinished."
            hint = "Delete this one."
            failure = CheckFailed("Defined twice", message, hint, line=last.line, file=file.name)
            failure.is_cause = failure.is_fault = True
            return failure
        if self.lab.layout.parts:
            return None  # their checks run the file, and meet any error in it
        # A file that crashes before it starts costs one step: its last, which runs the rest.
        neighbours = [name for name in self.lab.defined_steps if self.home(name) is file]
        return file.load_error if [step] == neighbours[-1:] else None

    def sources(self) -> dict[str, str]:
        """The student's own code, main file first."""
        return {name: self.source(name) for name in self._own_files() if name in self.program.files}

    def source(self, name: str) -> str:
        return as_shown(self.program.files.get(name, b""))

    def _completed(self, program: Program) -> Program:
        """The student's files with those that the lab gives. No solution is among those."""
        lab, template = self.lab, self.template
        own = {name: data for name, data in program.files.items() if name not in lab.settings.saved}
        if template.is_main_given:
            own.setdefault(program.main, template.sources[lab.file_name])
        files = template.editable | own | template.given
        return Program(program.main, files, lab.settings.given, tuple(lab.program_files))

    def _own_files(self) -> list[str]:
        """The main file, the lab's modules, and the rest of the student's code."""
        others = [
            name
            for name in sorted(self.program.files)
            if name.endswith(".py")
            and name != "graphics.py"
            and self.lab.role_of(name) in ("program", "extra", "editable", "other")
        ]
        names = [self.program.main, *self.lab.layout.modules, *others[:_MOST_FILES]]
        return list(dict.fromkeys(names))

    def _survey(self, name: str) -> StudentFile:
        file = StudentFile(name)
        if name not in self.program.files:
            file.problem = wording.missing_file(name)
            return file
        try:
            session = self.runner.start(self.program, self.limits, self.seed, 0)
            outcome = session.request(wire.Survey(name)).outcome
            if isinstance(outcome, wire.Raised):
                file.problem = wording.explain_syntax(outcome)
            elif isinstance(outcome, wire.Outline):
                file.outline = outcome
            else:
                raise session.halt(wire.Halted("garbage"))
        except Halt as halt:
            file.problem = halt
        return file

    def _find_home(self, name: str) -> StudentFile:
        """A class counts wherever the student wrote it, but the file meant for it comes first."""
        meant = self.files.get(self.template.homes[name], self.main)
        beside = [file for file in self.files.values() if "/" not in file.name]
        for file in [meant, *beside]:
            found = file.definition(name)
            if found and self._is_written(found.body, name):
                return file
            if file.problem and f"class {name}" in self.source(file.name):
                return file
        return meant

    def _load_files(self) -> None:
        """Try the definitions that checks may call. A plain script is only ever run whole."""
        parts = self.lab.layout.parts
        needed = {file.name for name, file in self._homes.items() if name not in parts}
        if not self.lab.settings.has_checks:
            return
        sound = [file for file in self.files.values() if not file.problem]
        modules = [file.name for file in sound if file is not self.main]
        for file in sound:
            if file.name in needed:
                self._load(file, modules)

    def _load(self, file: StudentFile, modules: list[str]) -> None:
        # Making an object of a class is setting up, so only functions count as playing.
        steps = [name for name in self.lab.defined_steps if name not in self.template.classes]
        halt = self._try_loading(file, wire.Load(file.name, modules, steps))
        if halt and halt.place.function in steps:
            # If a step that an assignment calls never ends, only that step should pay.
            self.loops.append(halt.place)
            halt = self._try_loading(file, wire.Load(file.name, modules, steps, "calls of steps"))
        if halt and self.lab.layout.homes:
            # A class may share its file with an animation that is not meant to end.
            halt = self._try_loading(file, wire.Load(file.name, modules, steps, "loops and calls"))
        file.problem = halt

    def _try_loading(self, file: StudentFile, load: wire.Load) -> Halt | None:
        file.load = load
        try:
            session = self.runner.start(self.program, self.limits, self.seed, 0)
            loaded = session.request(load).outcome
            if not isinstance(loaded, wire.Loaded):
                raise session.halt(wire.Halted("garbage"))
            session.check_scratch()
        except Halt as halt:
            return halt
        self.missing_modules.update(session.missing_modules)
        file.names, file.variables = loaded.names, loaded.variables
        file.load_error = wording.explain(loaded.errors[0]) if loaded.errors else None
        return None

    def _is_written(self, body: str, name: str) -> bool:
        """Is this digest of a definition neither empty nor the skeleton's?"""
        untouched = [self.skeleton[name].body] if name in self.skeleton else []
        for outline in self.template.outlines.values():
            untouched += [found.body for found in outline.classes if found.name == name]
        return body not in ["", *untouched]
