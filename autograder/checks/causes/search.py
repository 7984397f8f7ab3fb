"""Finds the cause of a failure: by reading the code, by watching it, and by trying small edits."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice

import pytest

from autograder.checks.causes import statement_edits, value_edits
from autograder.checks.causes.case import Case, Finding
from autograder.checks.causes.edit import Edit
from autograder.checks.causes.excerpt import excerpt_of
from autograder.checks.causes.habits import find_habit, find_source_of_value, lasting_state
from autograder.checks.causes.slips import find_slip
from autograder.checks.connection import Experiment
from autograder.checks.failure import CheckFailed
from autograder.checks.student import Student
from autograder.checks.submission import Submission
from autograder.model.result import Failure
from autograder.runner import protocol as wire
from autograder.runner.session import Halt

RunCase = Callable[[pytest.Item, Student], BaseException | None]
# Work is counted, not timed, so that the same file gets the same words on every machine.
# A unit is one exchange with the student's process.
EFFORT = 2500
_MOST_VARIABLES, _MOST_CHARACTERS = 3, 500
_EFFORT_OF_A_START, _EFFORT_OF_A_LONG_CALL, _BYTES_IN_A_UNIT = 20, 100, 1000
# The kinds that have few edits, and often mend a program, come first.
_EDITS = (
    value_edits.spellings,
    statement_edits.indents,
    statement_edits.updates,
    value_edits.operators,
    value_edits.mixed_up_names,
    value_edits.compared_words,
    value_edits.tests_for_nothing,
    statement_edits.branches,
    statement_edits.loop_tops,
    statement_edits.assignments,
    statement_edits.orders,
    value_edits.swapped_arguments,
    value_edits.counts,
    value_edits.unused_variables,
    statement_edits.deletions,
    value_edits.conditions,
    value_edits.variables,
)


def _is_quick_to_repeat(halt: Halt | None) -> bool:
    """A watched call is ended early, but only if it goes on running the student's own lines."""
    if not halt:
        return True
    if halt.reason.cause == "cpu_seconds":
        return bool(halt.place.line)
    return halt.reason.cause in (
        "drawing_calls",
        "output_characters",
        "virtual_seconds",
        "reply_mb",
    )


class Search:
    """The search for one failure's cause."""

    def __init__(
        self, work: Submission, run_case: RunCase, item: pytest.Item, student: Student
    ) -> None:
        """`student` has just failed the case `item`."""
        self._work, self._run_case, self._item, self._student = work, run_case, item, student
        self._spent = 0
        self._has_edited = False

    def explain(self, failure: Failure, is_together: bool, proof: list[pytest.Item]) -> None:
        """Improve the failure's line and hint. Edits are tried only if there are `proof` cases."""
        if failure.is_fault or failure.file not in self._work.files:
            return
        runs, last = self._student.runs, self._student.last_run
        called = last.name if last else ""
        is_first = not is_together and sum(run.name == called for run in runs) == 1
        has_stopped = self._student.has_stopped
        is_unfinished = bool(last and not last.finished)
        file = self._work.code.file(failure.file)
        case = Case(self._work, failure, file, called, is_first, has_stopped, is_unfinished)
        if called and not is_together and _is_quick_to_repeat(self._student.halt):
            case.watched = self._watch(len(runs) - 1)
        is_proved = failure.is_cause and not has_stopped and failure.kind != "Returns nothing"
        finding = (
            find_source_of_value(case)
            or self._find_lasting_state(case, is_together)
            or find_slip(case)
            or self._find_by_editing(case, proof)
            or (None if is_proved else find_habit(case))
        )
        if finding:
            failure.outranked_hint = failure.hint
            failure.hint = f"{failure.hint} {finding.words}" if is_proved else finding.words
            failure.line, failure.is_fault, failure.is_cause = finding.line, finding.is_fault, True
            failure.source = file.lines[finding.line - 1].strip()[:_MOST_CHARACTERS]
        if not failure.is_fault or self._has_edited:  # an edit says where, and the values say why
            failure.excerpt = excerpt_of(case)

    def _watch(self, run_number: int) -> wire.Watched | None:
        """Run the case again, and follow the call that failed."""
        student = Student(self._work, self._item.name, Experiment(watched_run=run_number))
        error = self._run_case(self._item, student)
        watched = None
        with suppress(Halt):
            if error and not isinstance(error, Halt) and len(student.runs) == run_number + 1:
                watched = student.session.request(wire.Recall()).outcome
            student.end()
        return watched if isinstance(watched, wire.Watched) else None

    def _find_lasting_state(self, case: Case, is_together: bool) -> Finding | None:
        for finding in islice(lasting_state(case), _MOST_VARIABLES):
            # When every step is right alone, what they leave for each other is the likely fault.
            if is_together:
                return finding
            remedy = finding.remedy and self._redefinition(finding.remedy, case)
            if case.watched and remedy and self._passes(self._item, remedy):
                return finding
        return None

    def _find_by_editing(self, case: Case, proof: list[pytest.Item]) -> Finding | None:
        """The line of the first edit with which every one of the `proof` cases passes."""
        if not proof or not case.watched:
            return None
        items = [self._item, *(item for item in proof if item is not self._item)]
        for edit in chain.from_iterable(edits(case) for edits in _EDITS):
            if self._spent > EFFORT:
                return None
            redefinition = self._redefinition(edit, case)
            if all(self._passes(item, redefinition) for item in items):
                words = f"Look at {edit.subject}. With one small change to that, this step passed."
                self._has_edited = True
                return Finding(words, edit.line, edit.is_at_fault)
        return None

    def _redefinition(self, edit: Edit, case: Case) -> wire.Redefine:
        statement = case.file.statement_at(edit.line)
        assert statement
        *_, definition, _ = case.file.around(statement)
        is_main = case.file.name == self._work.main.name
        module = None if is_main else case.file.name.removesuffix(".py")
        return wire.Redefine(module, edit.applied_to(definition))

    def _passes(self, item: pytest.Item, edit: wire.Redefine) -> bool:
        student = Student(self._work, item.name, Experiment(edit=edit))
        error = self._run_case(item, student)
        for session in student.sessions:
            self._spent += _EFFORT_OF_A_START + session.requests
            self._spent += session.bytes_received // _BYTES_IN_A_UNIT
        if isinstance(error, CheckFailed) and error.kind == "TooLong":
            self._spent += _EFFORT_OF_A_LONG_CALL
        if isinstance(error, Halt):
            self._spent += EFFORT  # waiting for a limit again would take too long
        with suppress(Halt):
            student.end()
        return error is None
