"""Runs a failed case again: to watch it, or with an edit of the student's code."""

from collections.abc import Callable
from contextlib import suppress

import pytest

from autograder.checks.causes.edit import Edit
from autograder.checks.connection import Experiment, PastTheCall
from autograder.checks.failure import CheckFailed
from autograder.checks.student import Student
from autograder.checks.student_code import SourceFile
from autograder.checks.submission import Submission
from autograder.runner import protocol as wire
from autograder.runner.session import Halt

RunCase = Callable[[pytest.Item, Student], BaseException | None]
# Work is counted, not timed, so that the same file gets the same words on every machine.
# A unit is one exchange with the student's process.
EFFORT = 2500
_EFFORT_OF_A_START, _EFFORT_OF_A_LONG_CALL, _BYTES_IN_A_UNIT = 20, 100, 600


class Trials:
    def __init__(
        self, work: Submission, run_case: RunCase, item: pytest.Item, student: Student
    ) -> None:
        """`student` has just failed the case `item`."""
        self._work, self._run_case, self._item = work, run_case, item
        numbers = [at for at, run in enumerate(student.runs) if run is student.failed_run]
        self._failed_call = numbers[0] if numbers else len(student.runs) - 1
        self.is_last_call = self._failed_call == len(student.runs) - 1
        self.spent = self.effort_of_one = 0

    def watch(self) -> wire.Watched | None:
        """What each line does in the call that failed."""
        experiment = Experiment(self._failed_call, is_for_one_call=True)
        student = Student(self._work, self._item.name, experiment)
        error = self._run_case(self._item, student)
        watched, self.effort_of_one = None, _effort_of(student)
        with suppress(Halt):
            if error and not isinstance(error, Halt) and len(student.runs) > self._failed_call:
                watched = student.session.request(wire.Recall()).outcome
            student.end()
        return watched if isinstance(watched, wire.Watched) else None

    def mends(self, edit: Edit, file: SourceFile, others: list[pytest.Item]) -> bool:
        """With this edit, do the failed case and all of the others pass?"""
        code = self._redefinition(edit, file)
        if self._try(self._item, Experiment(self._failed_call, code)):
            return False
        rest = (item for item in others if item is not self._item)
        return not any(self._try(item, Experiment(edit=code)) for item in rest)

    def mends_the_call(self, edit: Edit, file: SourceFile) -> bool:
        """With this edit made just before the call that failed, does the case get past it?"""
        code = self._redefinition(edit, file)
        error = self._try(self._item, Experiment(self._failed_call, code, is_for_one_call=True))
        return not error or isinstance(error, PastTheCall)

    def _redefinition(self, edit: Edit, file: SourceFile) -> wire.Redefine:
        statement = file.statement_at(edit.line)
        assert statement
        *_, definition, _ = file.around(statement)
        module = None if file.name == self._work.main.name else file.name.removesuffix(".py")
        return wire.Redefine(module, edit.applied_to(definition))

    def _try(self, item: pytest.Item, experiment: Experiment) -> BaseException | None:
        student = Student(self._work, item.name, experiment)
        error = self._run_case(item, student)
        self.spent += _effort_of(student)
        if isinstance(error, CheckFailed) and error.kind == "TooLong":
            self.spent += _EFFORT_OF_A_LONG_CALL
        if isinstance(error, Halt):
            self.spent += EFFORT  # waiting for a limit again would take too long
        with suppress(Halt):
            student.end()
        return error


def _effort_of(student: Student) -> int:
    effort = 0
    for session in student.sessions:
        effort += _EFFORT_OF_A_START + session.requests
        effort += session.bytes_received // _BYTES_IN_A_UNIT
    return effort
