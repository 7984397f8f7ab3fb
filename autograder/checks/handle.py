"""What a check holds in place of an object in the student's process."""

from collections.abc import Callable
from functools import partial
from typing import Any

from autograder.checks.connection import Connection
from autograder.checks.run import read_attribute
from autograder.runner.values import Remote


class Handle:
    """An object that lives in the student's process. Its methods can be called from here.

    Example:
        button = student.Button(window, student.point(50, 50), 40, 20, "Quit")
        expect(button.getLabel()).to_equal("Quit")
    """

    def __init__(self, connection: Connection, remote: Remote, ask: Callable[..., Any]) -> None:
        """`ask(handle, name, *arguments)` calls a method."""
        self._connection, self.remote, self._ask = connection, remote, ask

    def __repr__(self) -> str:
        return self.remote.text

    def __deepcopy__(self, memo: object) -> "Handle":
        return self

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return partial(self._ask, self, name)

    def is_a(self, type_name: str) -> bool:
        """Say whether its class, or one that its class inherits from, has this name.

        Example:
            frog.is_a("Frog")
        """
        return type_name in self.remote.types

    def attribute(self, name: str) -> Any:
        """Return the value of one of its attributes.

        Example:
            frog.attribute("id")
        """
        return read_attribute(self._connection, self, name)
