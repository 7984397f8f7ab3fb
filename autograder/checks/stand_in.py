"""Stand-ins: canned answers in place of another step's function, so a mistake costs once."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any


class _Missing:
    def __repr__(self) -> str:
        return "nothing"

    def __deepcopy__(self, memo: object) -> "_Missing":
        return self


# For a parameter that the student's own def lacks. That mistake belongs to the other step.
MISSING = _Missing()


@dataclass(frozen=True)
class Called:
    arguments: list[Any]  # in the skeleton's order, as they were at the time
    moment: int
    time: float
    line: int
    order: int  # counts the calls of all stand-ins


@dataclass
class StandIn:
    parameters: list[str] | None  # the skeleton's
    answer: Callable[..., Any]
    calls: list[Called] = field(default_factory=list)

    def take(self, arguments: list[Any], names: list[str], *facts: Any) -> Any:
        if (wanted := self.parameters) is not None:
            if set(wanted) <= set(names[: len(arguments)]):
                arguments = [arguments[names.index(name)] for name in wanted]
            arguments = (arguments + [MISSING] * len(wanted))[: len(wanted)]
        self.calls.append(Called(copy.deepcopy(arguments), *facts))
        return self.answer(*arguments)
