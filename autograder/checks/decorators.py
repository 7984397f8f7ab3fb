"""The decorators that tie a pytest test to a step of the lab."""

import functools
import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

import pytest

from autograder.checks.failure import CheckFailed

Check = Callable[..., None]


def step(name: str, points: float = 1, together: bool = False) -> pytest.MarkDecorator:
    """Make a test a check of this step. It earns its points when all of its cases pass.

    With `together`, the check plays the student's own functions together, so it runs only when
    every other check has passed. Until then it earns its points if the step's other checks pass.

    Example:
        @step("roof_height", points=2)
        def test_a_wide_house(student, width=100, height=50):
            expect(student.roof_height(width)).to_equal(height)
    """
    if not isinstance(name, str):
        raise TypeError('@step needs the name of its step, as in @step("race")')
    return pytest.mark.step(name, points=points, together=together)


def whole_program(test: Check) -> Check:
    """Mark the test that plays the whole program for the replay. It has no points.

    Example:
        @whole_program
        def test_the_whole_program(student):
            student.start_program().finish()
    """
    return pytest.mark.whole_program(test)


def or_with(**inputs: Any) -> Callable[[Check], Check]:
    """Let a check pass with these keyword values in place of its own, where students may choose.

    Each try starts the program afresh. If neither passes, the student is told of the first.

    Example:
        @step("roof", points=2)
        @or_with(top_first=True)
        def test_the_roof(student, top_first=False): ...
    """

    def decorate(check: Check) -> Check:
        _demand_parameters(check, inputs)

        @functools.wraps(check)
        def either(student: Any, **given: Any) -> None:
            fixture = getattr(student, "fixture", student)
            if fixture.is_repeating_a_failure:  # both tries have failed already
                check(student=student, **given)
                return
            for values, next_try in ((given, str(inputs)), (given | inputs, "")):
                with suppress(CheckFailed, AssertionError, pytest.fail.Exception):
                    check(student=student, **values)
                    if not fixture.is_recording_drawings:  # `build` stores those of both tries
                        return
                fixture.begin_try(next_try)  # a crash on input not meant for it costs nothing
            check(student=student, **given)  # again, so that the replay is of this try

        return either

    return decorate


def more_inputs(check: Check, *cases: dict[str, Any]) -> Check:
    """Run a check again with other values for its keyword parameters, for the same points.

    Example:
        test_narrow = more_inputs(public.test_a_wide_house, {"width": 30, "height": 20})
    """
    parameters = inspect.signature(check).parameters
    fixtures = [name for name in parameters if parameters[name].default is inspect.Parameter.empty]
    for case in cases:
        _demand_parameters(check, case)

    @pytest.mark.parametrize("case", cases, ids=[f"more-{at}" for at in range(len(cases))])
    def again(request: pytest.FixtureRequest, student: object, case: dict[str, Any]) -> None:
        check(
            **{name: request.getfixturevalue(name) for name in fixtures if name not in case}, **case
        )

    marks = [mark for mark in getattr(check, "pytestmark", []) if mark.name == "step"]
    vars(again)["pytestmark"] += marks
    vars(again)["extends"] = check
    return cast(Check, again)


def _demand_parameters(check: Check, inputs: dict[str, Any]) -> None:
    unknown = inputs.keys() - inspect.signature(check).parameters.keys()
    if unknown:
        raise TypeError(f"{check.__name__} has no parameter {min(unknown)!r}")
