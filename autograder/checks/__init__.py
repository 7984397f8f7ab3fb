"""The check library: all that a lab's checks import. docs/checks.md is its reference."""

from autograder.checks.decorators import more_inputs, or_with, step, whole_program
from autograder.checks.expectations import expect, unchanged
from autograder.checks.failure import CheckFailed, explained, fail, likely_causes, should_be, wrong
from autograder.checks.handle import Handle
from autograder.checks.pictures.figures import Figure, Shape
from autograder.checks.pictures.matchers import (
    circle,
    image,
    line,
    oval,
    point,
    polygon,
    rectangle,
    shape,
    square,
    text,
)
from autograder.checks.pictures.stripes import horizontal_line, vertical_line
from autograder.checks.run import Run
from autograder.checks.stand_in import MISSING, Described
from autograder.checks.student import Student
from autograder.checks.views import View

__all__ = [
    "MISSING",
    "CheckFailed",
    "Described",
    "Figure",
    "Handle",
    "Run",
    "Shape",
    "Student",
    "View",
    "circle",
    "expect",
    "explained",
    "fail",
    "horizontal_line",
    "image",
    "likely_causes",
    "line",
    "more_inputs",
    "or_with",
    "oval",
    "point",
    "polygon",
    "rectangle",
    "shape",
    "should_be",
    "square",
    "step",
    "text",
    "unchanged",
    "vertical_line",
    "whole_program",
    "wrong",
]
