"""The sentence that a failure starts with, such as "I called race(frog_list, 430)"."""

import re
from collections.abc import Sequence
from typing import Any

from autograder.checks.handle import Handle
from autograder.checks.views import View

_WIDTH = 88


def describe_call(name: str, parameters: Sequence[str], arguments: Sequence[Any]) -> str:
    shown: list[str] = []
    asides: list[str] = []
    for at, value in enumerate(arguments):
        label = parameters[at] if at < len(parameters) else None
        if isinstance(value, View):
            article = "an" if re.match(r"8|1[18](\d\d)?$", str(value.width)) else "a"
            asides.insert(0, f" on {article} {value.width} x {value.height} window")
        elif label and not _holds_objects(value):
            if len(repr(value)) <= 40:
                label = None
            else:
                asides.append("\n" + _wrapped(f"  with {label} = ", repr(value)))
        shown.append(label or repr(value))
    return f"I called {name}({', '.join(shown)}){''.join(asides)}."


def _wrapped(lead: str, value: str) -> str:
    """Lines that are broken between items. pprint is too slow for every call."""
    first, *pieces = re.split(r"(?<=,) (?=['(\[{])|(?<=\d,) (?=\d+,)", value)
    lines = [lead + first]
    for piece in pieces:
        if len(lines[-1]) + len(piece) < _WIDTH:
            lines[-1] += f" {piece}"
        else:
            lines.append(" " * (len(lead) + 1) + piece)
    return "\n".join(lines)


def _holds_objects(value: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else value
    inside = parts if isinstance(value, list | tuple | dict) else [value]
    return any(isinstance(part, Handle | View) for part in inside)
