"""Runs the public checks on the work in a lab's folder."""

from contextlib import suppress
from functools import partial

from autograder.checks import expected_file
from autograder.checks.driver import with_grader_on
from autograder.checks.grader import Grader
from autograder.checks.own_work import own_program, solution_program
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.model.result import Result
from autograder.runner.runner import Runner


def run_public_checks(runner: Runner, lab: Lab, only: list[str] | None, in_full: bool) -> Result:
    """Check every step, or `only` these. `in_full` is as for `public_result`."""
    program = own_program(lab)

    def grade(grader: Grader) -> Result:
        result = grader.grade(program, only=only, replay=in_full, search=in_full)
        if in_full:
            grader.expected.complete(result, partial(_learn_pictures, grader))
        return result

    return with_grader_on(runner, lab, grade, hidden=False)


def _learn_pictures(grader: Grader, cases: set[str]) -> None:
    """From the solution in an author's own folder, and otherwise from the pack's file."""
    lab = grader.lab
    if lab.solutions:
        with suppress(LabkitError):  # a check needs no solution
            grader.learn_cases(solution_program(lab), cases)
    else:
        grader.expected.trails |= expected_file.read(lab, cases)
