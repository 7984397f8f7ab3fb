"""Grades the frogs solution with something put at the start of one function."""

import re
import textwrap

from msgspec.structs import replace

from autograder.checks.driver import with_grader
from autograder.model.lab import find_lab
from autograder.model.program import Program

LAB = find_lab("frogs")


def solution_with(step, code, files=None):
    source = LAB.solution.read_text()
    start = re.compile(r" *### BEGIN SOLUTION").search(source, source.index(f"def {step}(")).start()
    source = source[:start] + textwrap.indent(code, "    ") + "\n" + source[start:]
    return Program(LAB.file_name, {LAB.file_name: source.encode(), **(files or {})})


def grade(program, only, **limits):
    """The confined result of these steps, by name."""
    settings = replace(LAB.settings, limits=replace(LAB.settings.limits, **limits))
    result = with_grader(
        replace(LAB, settings=settings),
        lambda grader: grader.grade(program, only=only, replay=False),
        hidden=False,
        secrets=[],
    )
    return {step.name: step for step in result.steps}
