"""The calls that a check has made on objects of the student's classes, told as lines of code."""

import re
from collections.abc import Sequence
from typing import Any

from autograder.checks.handle import Handle

_MOST_METHOD_CALLS = 10


class ObjectStory:
    def __init__(self) -> None:
        self._variables: dict[int, str] = {}  # by the id of the object
        self._lines: list[str] = []
        self._makers: set[int] = set()  # the lines that made an object, which are always told

    def _knows(self, handle: Handle) -> bool:
        return handle.remote.id in self._variables

    def tell_making(self, class_name: str, arguments: Sequence[Any]) -> str:
        self._makers.add(len(self._lines))
        return self._tell(f"{class_name}({self._listed(arguments)})")

    def name(self, handle: Handle) -> None:
        """Give a variable to the object that the last line made."""
        self._lines[-1] = f"{self._variable(handle)} = {self._lines[-1]}"

    def tell_method(self, handle: Handle, method: str, arguments: Sequence[Any]) -> str:
        return self._tell(f"{self._variable(handle)}.{method}({self._listed(arguments)})")

    def _variable(self, handle: Handle) -> str:
        """Such as die_view for the first DieView, and die_view2 for the second."""
        if not self._knows(handle):
            stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", handle.remote.types[0]).lower()
            count = sum(name.rstrip("0123456789") == stem for name in self._variables.values())
            self._variables[handle.remote.id] = f"{stem}{count + 1}" if count else stem
        return self._variables[handle.remote.id]

    def _listed(self, arguments: Sequence[Any]) -> str:
        shown = []
        for value in arguments:
            is_named = isinstance(value, Handle) and self._knows(value)
            shown.append(self._variable(value) if is_named else repr(value))
        return ", ".join(shown)

    def _tell(self, line: str) -> str:
        self._lines.append(line)
        if len(self._lines) == 1:
            return f"I called {line}."
        told: list[str] = []
        for number, earlier in enumerate(self._lines[:-1]):
            if number in self._makers or number >= len(self._lines) - _MOST_METHOD_CALLS:
                told.append(earlier)
            elif told[-1:] != ["..."]:
                told.append("...")
        return f"I called {line}, after:" + "".join(f"\n  {earlier}" for earlier in told)
