"""The plugin for plain `pytest` in a lab's folder. labkit's own commands use driver.py."""

from collections.abc import Generator, Iterator
from typing import Any

import pytest

from autograder.checks.explanation import explain
from autograder.checks.failure import CheckFailed
from autograder.checks.own_work import own_program
from autograder.checks.student import Student, for_checks
from autograder.checks.submission import Submission
from autograder.checks.template import Template
from autograder.model.errors import LabkitError
from autograder.model.lab import load_lab
from autograder.runner.runner import Runner
from autograder.runner.session import Halt

_ALONE = pytest.StashKey[tuple[Submission, Student]]()


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "step(name, points): a check of one step of a lab")
    config.addinivalue_line("markers", "whole_program: plays a lab's whole program")


@pytest.fixture(scope="module")
def _own_submission(request: pytest.FixtureRequest) -> Iterator[Submission]:
    with Runner(secrets=None) as runner:
        try:
            lab = load_lab(request.path.parent)
            work = Submission(Template(lab), own_program(lab), runner, seed=0)
        except LabkitError as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        yield work


@pytest.fixture
def student(request: pytest.FixtureRequest) -> Student:
    """The student's program, freshly loaded in a process of its own."""
    work = request.getfixturevalue("_own_submission")
    alone = Student(work, request.node.name)
    request.node.stash[_ALONE] = work, alone
    request.addfinalizer(work.runner.end_session)
    return for_checks(alone)


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem: pytest.Function) -> Generator[None, Any, Any]:
    if _ALONE not in pyfuncitem.stash:
        return (yield)
    from autograder.report.terminal import describe

    work, alone = pyfuncitem.stash[_ALONE]
    mark = pyfuncitem.get_closest_marker("step")
    step = mark.args[0] if mark else ""
    error = work.problem
    if step and not error:
        unstarted = CheckFailed("Not started", f"`{step}` is not started.")
        error = work.obstacle(step) or (None if work.is_started(step) else unstarted)
    if not error:
        try:
            outcome = yield
            if alone.crashed_run and alone.crashed_run.crash:
                raise alone.crashed_run.crash
            return outcome
        except (CheckFailed, Halt) as raised:
            error = raised
    raise pytest.fail.Exception(
        describe(explain(error, work, step, alone)), pytrace=False
    ) from None
