"""What is known of one of a student's files."""

from dataclasses import dataclass, field

from autograder.checks.failure import CheckFailed
from autograder.checks.template import named_functions
from autograder.runner import protocol as wire
from autograder.runner.session import Halt


@dataclass
class StudentFile:
    name: str
    outline: wire.Outline = field(
        default_factory=lambda: wire.Outline([], [], "", False, False, "", False)
    )
    problem: CheckFailed | Halt | None = None  # why none of its definitions can be called
    load: wire.Load | None = None  # the request that runs its definitions; None if none is needed
    names: list[str] = field(default_factory=list)  # of what can be called, imports included
    variables: list[str] = field(default_factory=list)
    load_error: CheckFailed | None = None  # an error in a statement before the program starts

    @property
    def functions(self) -> dict[str, wire.Function]:
        return named_functions(self.outline)

    @property
    def classes(self) -> dict[str, wire.Class]:
        return {found.name: found for found in self.outline.classes}

    def definition(self, name: str) -> wire.Function | wire.Class | None:
        return self.classes.get(name) or self.functions.get(name)

    def line_of(self, name: str) -> int:
        found = self.definition(name)
        return found.line if found else 0
