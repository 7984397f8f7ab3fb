"""What a check holds in place of an object in the student's process."""

from collections.abc import Callable
from functools import partial
from typing import Any

from autograder.checks.connection import Connection
from autograder.checks.run import call_method, read_attribute
from autograder.runner.values import Remote


class Handle:
    """An object that lives in the student's process. Its methods can be called from here."""

    def __init__(self, connection: Connection, remote: Remote) -> None:
        self._connection, self.remote = connection, remote

    def __repr__(self) -> str:
        return self.remote.text

    def __deepcopy__(self, memo: object) -> "Handle":
        return self

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        return partial(call_method, self._connection, self, name)

    def is_a(self, type_name: str) -> bool:
        return type_name in self.remote.types

    def attribute(self, name: str) -> Any:
        return read_attribute(self._connection, self, name)
