"""Reads pytest's items as the checks of a lab, and reports the author's mistakes."""

import inspect
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pytest

from autograder.model.errors import LabError
from autograder.model.lab import Lab


@dataclass
class Check:
    """Its cases, public and hidden, earn the points together."""

    points: float
    is_together: bool = False  # it runs only when all the others have passed
    cases: list[pytest.Item] = field(default_factory=list)


@dataclass
class Plan:
    checks: dict[str, dict[object, Check]]  # by step, then by test function
    whole_program: pytest.Item | None = None
    hidden: set[pytest.Item] = field(default_factory=set)  # the cases from the hidden file

    def points(self, step: str) -> float:
        return sum(check.points for check in self.checks[step].values())


def plan_checks(lab: Lab, items: list[pytest.Item]) -> Plan:
    plan = Plan({name: {} for name in lab.step_names if name not in lab.rubrics})
    if lab.solutions:
        hidden_file = lab.hidden_checks.resolve()
        plan.hidden = {item for item in items if item.path.resolve() == hidden_file}
    for item in sorted(items, key=lambda item: item in plan.hidden):  # public cases come first
        function = function_of(item)
        if any(map(item.get_closest_marker, ("skip", "skipif", "xfail"))):
            raise LabError(f"{_where(function)}: a check cannot be skipped or expected to fail.")
        if item.get_closest_marker("whole_program"):
            if item not in plan.hidden:  # everyone sees the replay
                plan.whole_program = item
            continue
        mark = item.get_closest_marker("step")
        if not mark or not mark.args:
            raise LabError(f'{_where(function)}: {item.name} needs a @step("name") above it.')
        name, points = mark.args[0], mark.kwargs.get("points", 1)
        if name not in lab.step_names:
            steps = ", ".join(lab.step_names)
            raise LabError(f"{_where(function)}: {name!r} is not a step. lab.toml has {steps}.")
        if name in lab.rubrics:
            raise LabError(
                f"{_where(function)}: {name!r} has a rubric, so a person marks it. "
                "Give this check another step."
            )
        if not isinstance(points, int | float) or not points > 0:
            raise LabError(f"{_where(function)}: points must be a number above 0.")
        check = Check(points, bool(mark.kwargs.get("together")))
        plan.checks[name].setdefault(function, check).cases.append(item)
    for name, checks in plan.checks.items():
        if not checks:
            raise LabError(f"{lab.public_checks}: the step {name!r} in lab.toml has no check.")
        if all(check.is_together for check in checks.values()):
            raise LabError(f"{lab.public_checks}: the step {name!r} needs a check of it alone.")
    return plan


def function_of(item: pytest.Item) -> Any:
    """The check as its author wrote it, also for a case from more_inputs."""
    function = getattr(item, "function", None)
    return getattr(function, "extends", function)


def _where(function: Any) -> str:
    code = inspect.unwrap(function).__code__
    return f"{code.co_filename}, line {code.co_firstlineno}"


def author_line(error: BaseException, lab: Lab, case: pytest.Item | None = None) -> str:
    """The innermost line of the lab's own files in a traceback, as "FILE, line N"."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{Path(error.filename).name}, line {error.lineno}"
    folders = [folder for folder in (lab.folder, lab.solutions) if folder]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        if any(folder in (path.parent, path.parent.parent) for folder in folders):
            return f"{Path(frame.filename).name}, line {frame.lineno}"
    if case:
        code = inspect.unwrap(function_of(case)).__code__
        return f"{Path(code.co_filename).name}, line {code.co_firstlineno}"
    return lab.public_checks.name
