"""`expect(value)`: the common demands, each with its failure already worded."""

from collections.abc import Collection
from typing import Any, NoReturn

from autograder.checks.failure import CheckFailed
from autograder.checks.handle import Handle
from autograder.checks.matchers import Matcher
from autograder.checks.views import View

_RESULT = "the result"
_TYPES = {list: "a list", dict: "a dict", str: "a string", int: "a whole number", tuple: "a tuple"}
_TYPES |= {float: "a number", bool: "True or False"}


class Expectation:
    def __init__(self, value: Any, what: str) -> None:
        self._value, self._what = value, what

    def to_equal(self, expected: Any, hint: str = "") -> None:
        if self._value != expected:
            self._fail(repr(expected), hint or _near_miss(self._value, expected))

    def to_be_one_of(self, allowed: Collection[Any], hint: str = "") -> None:
        if self._value not in list(allowed):
            misses = (_near_miss(self._value, value) for value in allowed)
            self._fail(" or ".join(map(repr, allowed)), next(filter(None, misses), hint))

    def to_be_near(self, expected: float, tolerance: float, hint: str = "") -> None:
        if not (_is_a(self._value, float) and abs(self._value - expected) <= tolerance):
            self._fail(f"within {tolerance:g} of {expected:g}", hint)

    def to_be_a(self, kind: type | str, hint: str = "") -> None:
        """`kind` is a plain type (float takes ints too), or a class's name such as "Frog"."""
        if not _is_a(self._value, kind):
            self._fail(f"a {kind}" if isinstance(kind, str) else _TYPES[kind], hint)

    def to_be_nothing(self) -> None:
        if self._value is not None:
            message = f"I expected it to return nothing, but it returned {self._value!r}."
            raise CheckFailed("Returns a value", message, "Use `return` alone, or leave it out.")

    def to_show(self, *matchers: Matcher, hint: str = "") -> None:
        """The window shows each of these."""
        window = self._window()
        for matcher in matchers:
            if not matcher.find(window):
                raise matcher.complaint(window, hint, others=matchers)

    def not_to_show(self, *matchers: Matcher, hint: str = "") -> None:
        window = self._window()
        for matcher in matchers:
            if found := matcher.find(window):
                raise matcher.objection(found[0], hint)

    def _window(self) -> View:
        if not isinstance(self._value, View):
            self._fail("a window", "")
        return self._value

    def _fail(self, expected: str, hint: str) -> NoReturn:
        message = f"I expected {self._what} to be {expected}, but it was {self._value!r}."
        if self._what != _RESULT:
            raise CheckFailed(f"Wrong: {self._what}", message, hint)
        if self._value is None:
            message = f"I expected it to return {expected}, but it returned nothing (None)."
            hint = "End the function with a `return`, whichever way each `if` goes."
            raise CheckFailed("Returns nothing", message, hint, lacks="result")
        raise CheckFailed("Wrong result", message, hint)


def expect(value: Any, what: str = _RESULT) -> Expectation:
    """Begin a demand on a value or a window. `what` names the value in the failure."""
    return Expectation(value, what)


def _is_a(value: Any, kind: type | str) -> bool:
    if isinstance(kind, str):
        return isinstance(value, Handle) and value.is_a(kind)
    return type(value) is kind or (kind is float and type(value) is int)


def _near_miss(value: Any, expected: Any) -> str:
    if isinstance(value, str) and not isinstance(expected, str) and value == str(expected):
        return "That is a string. Give the value itself, with no quotes and no `str`."
    return ""
