"""The check library: all that a lab's checks import. docs/checks.md is its reference."""

from autograder.checks.decorators import more_inputs, step, whole_program
from autograder.checks.expectations import expect
from autograder.checks.failure import CheckFailed, fail, likely_causes, should_be, wrong
from autograder.checks.handle import Handle
from autograder.checks.matchers import (
    circle,
    horizontal_line,
    rectangle,
    shape,
    text,
    vertical_line,
)
from autograder.checks.run import Run
from autograder.checks.stand_in import MISSING
from autograder.checks.student import Student
from autograder.checks.views import Shape, View

__all__ = [
    "MISSING",
    "CheckFailed",
    "Handle",
    "Run",
    "Shape",
    "Student",
    "View",
    "circle",
    "expect",
    "fail",
    "horizontal_line",
    "likely_causes",
    "more_inputs",
    "rectangle",
    "shape",
    "should_be",
    "step",
    "text",
    "vertical_line",
    "whole_program",
    "wrong",
]
