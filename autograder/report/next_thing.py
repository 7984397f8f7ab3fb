"""Chooses the one thing that a student should do next."""

from typing import Literal, NamedTuple

from autograder.model.result import Failure, Result, StepResult


class NextThing(NamedTuple):
    kind: Literal["problem", "failed", "crash", "not started", "grader error", "done"]
    step: StepResult | None = None
    failure: Failure | None = None


def next_thing(result: Result) -> NextThing:
    if result.problem:
        return NextThing("problem", failure=result.problem)
    for step in result.steps:
        if step.status == "failed":
            return NextThing("failed", step, next(iter(step.failures), None))
    if result.crash:
        return NextThing("crash", failure=result.crash)
    for step in result.steps:
        if step.status == "not started":
            return NextThing("not started", step)
    return NextThing("grader error" if result.has_grader_error else "done")
