"""Finds the cause of a failure: by reading the code, by watching it, and by trying small edits."""

from itertools import islice

import pytest

from autograder.checks.causes.case import Case, Finding
from autograder.checks.causes.deciding_test import find_deciding_test
from autograder.checks.causes.editing import find_by_editing
from autograder.checks.causes.errors import explain_error
from autograder.checks.causes.excerpt import excerpt_of
from autograder.checks.causes.habits import find_habit, find_source_of_value
from autograder.checks.causes.lasting_state import lasting_state
from autograder.checks.causes.origins import find_origin
from autograder.checks.causes.slips import find_slip
from autograder.checks.causes.surprises import find_surprise
from autograder.checks.causes.trials import RunCase, Trials
from autograder.checks.student import Student
from autograder.checks.submission import Submission
from autograder.model.result import Failure
from autograder.runner.session import Halt

_MOST_VARIABLES, _MOST_CHARACTERS = 3, 500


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
        self._work, self._student = work, student
        self._trials = Trials(work, run_case, item, student)
        self._has_edited = False

    def explain(self, failure: Failure, is_together: bool, proof: list[pytest.Item]) -> None:
        """Improve the failure's line and hint. Edits are tried only if there are `proof` cases."""
        if failure.is_fault or failure.file not in self._work.files:
            return
        case = self._case(failure, is_together)
        # A check that has proved a cause keeps it, and gains only the place.
        is_proved = failure.is_cause and not case.has_stopped and failure.kind != "Returns nothing"
        finding = (
            find_source_of_value(case)
            or self._find_lasting_state(case, is_together)
            or find_slip(case)
            or self._find_likeliest(case, proof, is_proved)
        )
        if finding and finding.is_cause:
            if not finding.is_fault and self._has_checks_own_help(case):
                failure.general_help = failure.hint
            failure.outranked_hint, failure.is_cause = failure.hint, True
            failure.hint = f"{failure.hint} {finding.words}" if is_proved else finding.words
        elif finding:
            failure.message += f"\n{finding.words}"
        if finding:
            failure.line, failure.is_fault = finding.line, finding.is_fault
            failure.source = case.file.lines[finding.line - 1].strip()[:_MOST_CHARACTERS]
        if not failure.is_fault or self._has_edited:  # an edit says where, and the values say why
            failure.excerpt = excerpt_of(case)

    def _has_checks_own_help(self, case: Case) -> bool:
        """Is the failure's hint about this very demand, and not about the step or an error?"""
        if case.failure.is_cause or case.has_stopped:
            return False
        return not any(case.failure.hint in step.hints for step in self._work.lab.settings.steps)

    def _case(self, failure: Failure, is_together: bool) -> Case:
        runs, last = self._student.runs, self._student.last_run
        called = last.name if last else ""
        is_first = not is_together and sum(run.name == called for run in runs) == 1
        has_stopped = self._student.has_stopped
        is_unfinished = bool(last and not last.finished)
        file = self._work.code.file(failure.file)
        case = Case(self._work, failure, file, called, is_first, has_stopped, is_unfinished)
        if called and not is_together and _is_quick_to_repeat(self._student.halt):
            case.watched = self._trials.watch()
        return case

    def _find_lasting_state(self, case: Case, is_together: bool) -> Finding | None:
        for finding in islice(lasting_state(case), _MOST_VARIABLES):
            # When every step is right alone, what they leave for each other is the likely fault.
            if is_together:
                return finding
            remedy = finding.remedy if case.watched else None
            if remedy and self._trials.mends(remedy, case.file, []):
                return finding
        return None

    def _find_likeliest(
        self, case: Case, proof: list[pytest.Item], is_proved: bool
    ) -> Finding | None:
        """Weigh the evidence that is not certain: what was seen, and what edits show."""
        surprise = find_surprise(case)
        if surprise and surprise.is_fault:
            return surprise
        seen = surprise or (None if is_proved else find_habit(case))
        test = edited = None
        if proof and case.watched:
            test = find_deciding_test(case, self._trials)
            lines = [finding.line for finding in (seen, test) if finding]
            lines += [case.failure.line] if case.has_stopped else []
            edited = find_by_editing(case, self._trials, proof, lines)
        self._has_edited = bool(edited)
        if seen and seen.is_cause and not edited:
            found = [seen]
        elif seen and seen.is_cause and edited and edited.line == seen.line:
            found = [seen._replace(is_fault=seen.is_fault or edited.is_fault)]  # it also says why
        elif edited:
            found = [edited]
        else:
            found = [finding for finding in (test or find_origin(case), seen) if finding]
        return _together(explain_error(case), found)


def _together(error: Finding | None, found: list[Finding]) -> Finding | None:
    """What an error means, and then the rest. The line is that of the first of the rest."""
    findings = [error, *found] if error else found
    if not findings:
        return None
    words = " ".join(finding.words for finding in findings)
    return (found or findings)[0]._replace(words=words, is_cause=findings[0].is_cause)
