"""Whether a result is as good as the one expected, although it may not be equal to it."""

import math
from typing import Any

from autograder.checks.handle import Handle


def is_like(value: Any, expected: Any) -> bool:
    if expected is ...:
        return value is not None
    if isinstance(expected, Handle):
        is_point = isinstance(value, Handle) and value.is_a("Point")
        return is_point and is_like(
            [value.getX(), value.getY()], [expected.getX(), expected.getY()]
        )
    if isinstance(expected, list | tuple):
        is_as_long = isinstance(value, list | tuple) and len(value) == len(expected)
        return is_as_long and all(map(is_like, value, expected))
    if isinstance(expected, dict):
        has_keys = isinstance(value, dict) and value.keys() == expected.keys()
        return has_keys and all(is_like(value[key], expected[key]) for key in expected)
    if isinstance(expected, int | float) and isinstance(value, int | float):
        is_whole = isinstance(expected, int) and isinstance(value, int)
        if not is_whole:
            return math.isclose(value, expected, rel_tol=1e-6, abs_tol=1e-6)
    return bool(value == expected)
