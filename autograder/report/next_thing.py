"""Chooses the one thing that a student should do next."""

from typing import Literal, NamedTuple

from autograder.model.result import Failure, Result, StepResult


class NextThing(NamedTuple):
    kind: Literal["problem", "failed", "crash", "not started", "grader error", "done"]
    step: StepResult | None = None
    failure: Failure | None = None

    def tells_of(self, crash: Failure) -> bool:
        """Is its failure the same error as this crash?"""
        error = crash.message.partition("\n")[0]
        return self.failure is not None and self.failure.message.startswith(error)


def next_thing(result: Result) -> NextThing:
    if result.problem:
        return NextThing("problem", failure=result.problem)
    for step in result.steps:
        if step.status == "failed":
            return NextThing("failed", step, next(iter(step.failures), None))
    unwritten = next((step for step in result.steps if step.status == "not started"), None)
    if result.crash:  # the unwritten step may be its cause
        return NextThing("crash", unwritten, result.crash)
    if unwritten:
        return NextThing("not started", unwritten)
    return NextThing("grader error" if result.has_grader_error else "done")
