"""Tries a check's code on the solution, before that code is written into the lab."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from autograder import checks
from autograder.checks.own_work import solution_program
from autograder.checks.student import Student, for_checks
from autograder.checks.submission import Submission
from autograder.checks.template import Template
from autograder.drafting.demands import strings_in
from autograder.model.lab import Lab
from autograder.runner.runner import Runner
from autograder.runner.session import Halt


class Trial:
    def __init__(self, lab: Lab, runner: Runner) -> None:
        template, program = Template(lab), solution_program(lab)
        template.drawings.recorded = {}
        self._solution = Submission(template, program, runner, seed=0)
        self.strings = strings_in(source.decode() for source in program.files.values())

    def parameters_of(self, name: str) -> list[str]:
        function = self._solution.skeleton.get(name)
        return function.parameters if function else []

    @contextmanager
    def student(self) -> Iterator[Student]:
        """The fixture, on a fresh run of the solution."""
        student = Student(self._solution, "trial")
        try:
            yield student
        finally:
            with suppress(Halt):
                student.end()


def run_lines(student: Student, lines: list[str], values: dict[str, str]) -> dict[str, Any]:
    """Run the body of a check with these keyword values, and return its variables."""
    variables: dict[str, Any] = {"student": for_checks(student), "expect": checks.expect}
    settings = [f"{name} = {code}" for name, code in values.items()]
    exec("\n".join([*settings, *lines]), variables)
    return variables
