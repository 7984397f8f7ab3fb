"""A crash of the whole program: how it is told, and what it costs, which is once for the lab."""

from importlib.util import decode_source
from typing import NamedTuple

from msgspec.structs import replace

from autograder.checks import wording
from autograder.checks.explanation import explain
from autograder.checks.student import Student
from autograder.checks.submission import Submission
from autograder.model.lab import STYLE, Lab
from autograder.model.result import Failure, Result
from autograder.report.text import points


class Crash(NamedTuple):
    """One run that ended in a crash."""

    failure: Failure
    step: str  # whose check it was; empty for the run of the replay
    has_passed: bool  # whether that check passed all the same


def crash_of(work: Submission, student: Student) -> Failure | None:
    """The crash of any run of the whole program that this check made."""
    run = student.crashed_run
    if not run or not run.crash:
        return None
    run.crash.during = run
    return explain(run.crash, work)


def refusal_to_run(work: Submission) -> Failure | None:
    """`python FILE` refuses a comment that is not UTF-8, although an import accepts it."""
    source = work.program.files.get(work.main.name, b"")
    try:
        decode_source(source)
    except (SyntaxError, UnicodeDecodeError):
        lines = work.source(work.main.name).split("\n")
        line = next((at for at, text in enumerate(lines, 1) if "\ufffd" in text), 0)
        return explain(wording.not_utf_8(work.main.name, line), work)
    return None


def allowing_for_steps(crash: Failure, result: Result) -> Failure:
    """A step that is wrong or unwritten may well make the rest of a program crash."""
    steps = [step for step in result.steps if step.status != "passed" and step.name != STYLE]
    if steps and not crash.is_fault:
        names = ", ".join(f"`{step.name}`" for step in steps)
        crash.message += f"\nThat may be only because these steps are not finished: {names}."
        crash.hint = ""
    return crash


def crash_cost(lab: Lab, total: float) -> float:
    """One point, or a tenth of the lab's total if that is less, unless lab.toml says otherwise."""
    if lab.settings.crash_points is not None:
        return lab.settings.crash_points
    return min(1, round(total / 10, 2))


def charge_for_crash(lab: Lab, result: Result, crashes: list[Crash], cost: float) -> None:
    """Report the crash, and take its cost from one step unless it has already cost points."""
    public = [crash for crash in crashes if not crash.failure.hidden]
    if public:
        result.crash = public[0].failure
    in_checks = [crash for crash in crashes if crash.step]
    # Checks go in the program's order, so a crash that cut it short fails the last that met it.
    if not crashes or (in_checks and not in_checks[-1].has_passed):
        return
    names = {crash.step for crash in in_checks} or set(lab.layout.parts)
    earners = [
        step for step in result.steps if step.name in names and step.is_scored and step.score
    ]
    if not earners:
        return
    step = earners[-1]
    cost = min(cost, step.score)
    if cost:
        failure = (public or crashes)[0].failure
        message = f"{failure.message} What it did before that counts. The crash costs "
        message += f"{points(cost)} {'point' if cost == 1 else 'points'}, once for the whole lab."
        step.failures.append(replace(failure, message=message))
        step.score, step.status = round(step.score - cost, 2), "failed"
