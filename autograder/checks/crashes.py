"""What a crash of the whole program costs: once for the lab, however many checks met it."""

from typing import NamedTuple

from msgspec.structs import replace

from autograder.model.lab import Lab
from autograder.model.result import Failure, Result
from autograder.report.text import points


class Crash(NamedTuple):
    """One run that ended in a crash."""

    failure: Failure
    step: str  # whose check it was; empty for the run of the replay
    has_passed: bool  # whether that check passed all the same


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
