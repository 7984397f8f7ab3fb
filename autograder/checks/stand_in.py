"""Stand-ins: canned answers in place of another step's function, so a mistake costs once."""

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from autograder.checks.failure import CheckFailed, fail
from autograder.checks.pictures.figures import with_article


class _Missing:
    """What a stand-in is given for a parameter that the student's own `def` lacks.

    That mistake belongs to the other step, so accept it. `expects` does so for you.

    Example:
        assert crash.calls[0].arguments[2] in (10, MISSING)
    """

    def __repr__(self) -> str:
        return "nothing"

    def __deepcopy__(self, memo: object) -> "_Missing":
        return self


MISSING = _Missing()


@dataclass(frozen=True, eq=False, repr=False)
class Described:
    """A value that is known only by a test, for `expects` or `to_equal`. A failure has its words.

    Example:
        student.replace("race", expects={"end": Described("a y below 90", lambda y: y > 90)})
    """

    words: str
    test: Callable[[Any], object]

    def __eq__(self, value: object) -> bool:
        return _will_do(value, self.test)

    def __repr__(self) -> str:
        return self.words


@dataclass(frozen=True)
class Called:
    arguments: list[Any]  # in the skeleton's order, as they were at the time
    moment: int
    time: float
    line: int
    order: int  # counts the calls of all stand-ins


@dataclass
class StandIn:
    """What `student.replace` returns. It keeps its `calls`, and checks each against `expects`.

    Example:
        crash = student.replace("is_crash", False, expects={"cell": (5, 3), "snake": list})
        student.advance(game)
        expect(crash).to_be_called()
    """

    parameters: list[str] | None  # the skeleton's
    answer: Callable[..., Any]
    name: str = "the function"
    # For a parameter: its value, its type, or a function that says whether a value will do.
    expects: dict[str, Any] = field(default_factory=dict)
    calls: list[Called] = field(default_factory=list)

    def __post_init__(self) -> None:
        for parameter in self.expects:
            if self.parameters is not None and parameter not in self.parameters:
                raise TypeError(f"{self.name} has no parameter {parameter!r}")

    def take(self, arguments: list[Any], names: list[str], *facts: Any) -> Any:
        """Note a call, check it and answer it. `names` are the student's for the arguments."""
        if self.parameters is not None:
            arguments, names = _in_order(arguments, names, self.parameters), self.parameters
        call = Called(copy.deepcopy(arguments), *facts)
        self.calls.append(call)
        arguments = list(arguments)
        self._refuse_swap(dict(zip(names, arguments, strict=False)), call.line)
        for at, (name, given) in enumerate(zip(names, arguments, strict=False)):
            if name not in self.expects:
                continue
            wanted = self.expects[name]
            if given is not MISSING:
                self._check(name, given, wanted, call.line)
            elif not callable(wanted) and not isinstance(wanted, Described):
                arguments[at] = copy.deepcopy(wanted)  # so that `answer` need not look for MISSING
        return self.answer(*arguments)

    def _refuse_swap(self, given: dict[str, Any], line: int) -> None:
        """Name the cause when two arguments would be right in each other's places."""
        known = [name for name in self.expects if given.get(name, MISSING) is not MISSING]
        for one, other in permutations(known, 2):
            if _will_do(given[one], self.expects[one]):
                continue
            if _will_do(given[one], self.expects[other]) and _will_do(
                given[other], self.expects[one]
            ):
                message = (
                    f"`{self.name}` was given {given[one]!r} as {one}, "
                    f"and {given[other]!r} as {other}."
                )
                cause = f"Those two are swapped. The order is `{self.name}({', '.join(given)})`."
                fail("Wrong arguments", message, cause=cause, line=line)

    def _check(self, name: str, given: Any, wanted: Any, line: int) -> None:
        if _will_do(given, wanted):
            return
        if callable(wanted) and not isinstance(wanted, type):
            message = f"`{self.name}` was given {given!r} as {name}, which is not what it needs."
        else:
            right = with_article(wanted.__name__) if isinstance(wanted, type) else repr(wanted)
            message = f"I expected `{self.name}` to be given {right} as {name}, not {given!r}."
        hint = "Compare the values in your call, and their order, with that function's `def` line."
        if given is None:
            hint = (
                "Find where that None came from. Should this call be made at all when it is None?"
            )
        raise CheckFailed("Wrong arguments", message, hint, line=line)


def _in_order(arguments: list[Any], names: list[str], wanted: list[str]) -> list[Any]:
    """One argument for each wanted parameter: by name if the names agree, or else by position."""
    named = dict(zip(names, arguments, strict=False))
    is_all_named = len(named) == len(arguments)
    if named.keys() >= set(wanted) or (is_all_named and named.keys() <= set(wanted)):
        return [named.get(name, MISSING) for name in wanted]
    return (arguments + [MISSING] * len(wanted))[: len(wanted)]


def _will_do(given: Any, wanted: Any) -> bool:
    if isinstance(wanted, type):
        return isinstance(given, wanted) or (wanted is float and type(given) is int)
    if callable(wanted):
        try:
            return bool(wanted(given))
        except (TypeError, ValueError, LookupError, AttributeError):
            return False  # the student gave something of another kind, such as None
    if isinstance(wanted, float) or (isinstance(given, float) and isinstance(wanted, int)):
        return isinstance(given, int | float) and math.isclose(given, wanted)
    return bool(given == wanted)
