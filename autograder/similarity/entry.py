"""An entry: one piece of work in a comparison."""

from typing import Literal

from msgspec import Struct

Kind = Literal["student", "earlier", "solution"]


class Entry(Struct):
    id: str  # for a team, its first member's
    name: str = ""
    kind: Kind = "student"
    partners: frozenset[str] = frozenset()  # the ids of those who may share this work
    files: dict[str, str] = {}  # the code to compare, by path
    problems: list[str] = []  # what could not be compared, in sentences

    def __str__(self) -> str:
        return f"{self.id} ({self.name})" if self.name else self.id
