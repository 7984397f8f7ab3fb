"""`expect(value)`: the common demands, each with its failure already worded."""

import copy
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from itertools import islice
from typing import Any

from autograder.checks.call_record import CallRecord
from autograder.checks.difference import difference
from autograder.checks.failure import CheckFailed
from autograder.checks.handle import Handle
from autograder.checks.likeness import is_like
from autograder.checks.pictures.figures import Figure, with_article
from autograder.checks.pictures.matcher import Matcher
from autograder.checks.pictures.picture import Picture
from autograder.checks.reported import has_words, lines_in, numbers_in
from autograder.checks.stand_in import StandIn
from autograder.checks.views import View
from autograder.runner.spelling import one_slip_from

Draw = Callable[[Any], View | None]
_RESULT = "the result"
_MOST_NUMBERS = 8
_LAZY = re.compile(r"<(generator|map|filter|zip|\w*reversed?\w*) object|range\(|dict_(keys|values)")
_TYPES = {str: "a string", int: "a whole number", float: "a number", bool: "True or False"}


class Expectation:
    """The demands that can follow `expect(value)`. A `hint` is shown as general help."""

    def __init__(self, value: Any, what: str, draw: Draw | None = None) -> None:
        self._value, self._what, self._draw = value, what, draw

    def to_equal(self, expected: Any, hint: str = "") -> None:
        """It equals this, as in `expect(student.double(2)).to_equal(4)`."""
        if self._value != expected:
            failure = self._unequal(expected, repr(expected), hint)
            failure.message = f"{failure.message} {difference(self._value, expected)}".rstrip()
            raise failure

    def to_be_like(self, expected: Any, hint: str = "") -> None:
        """As `to_equal`, but a float may be a millionth out, and a tuple will do for a list.

        Points are compared by place, and `...` stands for anything but None.

        Example:
            expect(student.corner_and_size(box)).to_be_like([student.point(1, 2), 0.333333])
        """
        if not is_like(self._value, expected):
            raise self._unequal(expected, repr(expected).replace("Ellipsis", "..."), hint)

    def to_be_one_of(self, allowed: Collection[Any], hint: str = "") -> None:
        """It equals one of these, as in `expect(student.roll()).to_be_one_of(range(1, 7))`."""
        if self._value not in list(allowed):
            nearest = next((value for value in allowed if str(value) == self._value), None)
            raise self._unequal(nearest, " or ".join(map(repr, allowed)), hint)

    def to_be_near(self, expected: float, tolerance: float, hint: str = "") -> None:
        """It is a number close to this, as in `expect(student.area(1)).to_be_near(3.14, 0.01)`."""
        if not (_is_a(self._value, float) and abs(self._value - expected) <= tolerance):
            raise self._failure(f"within {tolerance:g} of {expected:g}", hint)

    def to_be_between(self, low: float, high: float, hint: str = "") -> None:
        """It is a number in this range, ends included, as in `expect(x).to_be_between(0, 9)`."""
        if not (_is_a(self._value, float) and low <= self._value <= high):
            raise self._failure(f"from {low:g} to {high:g}", hint)

    def to_have_length(self, length: int, hint: str = "") -> None:
        """It holds this many things, as in `expect(frogs, "the list").to_have_length(4)`."""
        if not (isinstance(self._value, Sized) and len(self._value) == length):
            raise self._failure(f"of length {length}", hint)

    def to_contain(self, part: Any, hint: str = "") -> None:
        """It holds this item. A string holds these words, in any letter case.

        Example:
            expect(student.output(), "the terminal").to_contain("congrat")
        """
        if not isinstance(self._value, Collection) or not _holds(self._value, part):
            message = f"I expected {self._what} to contain {part!r}, but it was {self._value!r}."
            raise CheckFailed(f"Wrong: {self._what}", message, hint)

    def not_to_contain(self, part: Any, hint: str = "") -> None:
        """It lacks this item or these words, as in `expect(food, "food").not_to_contain(head)`."""
        if isinstance(self._value, Collection) and _holds(self._value, part):
            message = f"I did not expect {part!r} in {self._what}, but it was {self._value!r}."
            raise CheckFailed(f"Wrong: {self._what}", message, hint)

    def to_be_a(self, kind: type | str, hint: str = "") -> None:
        """It has this plain type (float takes ints too), or is of the class with this name.

        Example:
            expect(frogs).to_be_a(list)
            expect(frogs[0], "the first frog").to_be_a("Frog")
        """
        if _is_a(self._value, kind):
            return
        if isinstance(kind, str):
            raise self._failure(with_article(kind), hint)
        if {kind, type(self._value)} == {list, tuple}:
            hint = hint or "Square brackets make a list. Round ones, or commas alone, make a tuple."
        raise self._failure(_TYPES.get(kind) or with_article(kind.__name__), hint)

    def to_be_nothing(self) -> None:
        """It is None, as in `expect(student.draw_sun(window)).to_be_nothing()`."""
        if self._value is not None:
            message = f"I expected it to return nothing, but it returned {self._value!r}."
            hint = "Use `return` alone, or leave it out."
            raise CheckFailed("Returns a value", message, hint, is_cause=True)

    def to_have_keys(self, keys: Collection[Any], hint: str = "") -> None:
        """It is a dict with these keys, and perhaps more. Give a dict to demand the values too.

        Example:
            expect(game, "game").to_have_keys(["snake", "food"])
            expect(game, "game").to_have_keys({"score": 0})
        """
        if isinstance(keys, str):
            raise TypeError(f"to_have_keys takes a list of keys, as in [{keys!r}]")
        self.to_be_a(dict, hint)
        for key in keys:
            if key not in self._value:
                message = f"I expected {self._what} to have the key {key!r}."
                near = one_slip_from(str(key), map(str, self._value))
                message += f" It has {near!r}." if near else f" Its keys are {list(self._value)}."
                hint = hint or "The dict needs every key, spelt exactly as in the handout."
                raise CheckFailed("Missing key", message, hint)
        if isinstance(keys, Mapping):
            for key, wanted in keys.items():
                expect(self._value[key], f"{self._what}[{key!r}]").to_equal(wanted, hint)

    def to_be_called(self, times: int | None = None, hint: str = "") -> None:
        """The stand-in was called: at all, or exactly this many times.

        Example:
            expect(crash).to_be_called()
            expect(add_food).to_be_called(times=3)
        """
        if not isinstance(self._value, StandIn):
            raise TypeError("to_be_called is for a stand-in, which student.replace returns")
        name, calls = self._value.name, self._value.calls
        if len(calls) == times or (calls and times is None):
            return
        if not calls:
            message = f"I expected it to call `{name}`, but it did not."
            hint = hint or f"Let `{name}` do that part of the work."
            raise CheckFailed("Step not called", message, hint)
        if not times:
            message = f"I did not expect it to call `{name}` here, but it did."
            raise CheckFailed("Call not expected", message, hint, line=calls[0].line)
        message = f"I expected it to call `{name}` {_times(times)}, not {_times(len(calls))}."
        raise CheckFailed("Wrong number of calls", message, hint, line=calls[-1].line)

    def to_be_called_before(self, later: StandIn, hint: str = "") -> None:
        """Both stand-ins were called, and the other was called after this one's first call.

        Example:
            expect(race).to_be_called_before(winner)
        """
        self.to_be_called(hint=hint)
        expect(later).to_be_called(hint=hint)
        if later.calls[-1].order < self._value.calls[0].order:
            message = (
                f"I expected it to call `{later.name}` after `{self._value.name}`, not before."
            )
            raise CheckFailed("Wrong order of steps", message, hint, line=later.calls[-1].line)

    def not_to_be_called(self, hint: str = "") -> None:
        """The stand-in was never called, as in `expect(save).not_to_be_called()`."""
        self.to_be_called(0, hint)

    def to_show(
        self,
        matcher: Matcher,
        *more: Matcher,
        count: int | None = None,
        at_least: int = 1,
        hint: str = "",
    ) -> Figure:
        """The window shows each of these. Returns the largest thing that the first one matches.

        Example:
            head = expect(window).to_show(oval())
            expect(window).to_show(circle().inside(head), count=2)
        """
        least = at_least if count is None else count
        if least < 1:
            raise ValueError("to demand none of something, use not_to_show")
        picture, matchers = self._picture(), (matcher, *more)
        firsts = []
        for wanted in matchers:
            finding = wanted.find(picture)
            found = list(islice(finding, least) if count is None else finding)
            if not found:
                raise wanted.complaint(picture, hint, others=matchers)
            if len(found) != least:
                how_many = f"at least {least}" if count is None else str(count)
                raise wanted.miscount(found, how_many, hint)
            firsts.append(found[0])
        return firsts[0]

    def not_to_show(self, *matchers: Matcher, hint: str = "") -> None:
        """The window shows none of these, as in `expect(window).not_to_show(text("win"))`."""
        picture = self._picture()
        for matcher in matchers:
            for figure in matcher.find(picture):
                raise matcher.objection(figure, hint)

    def to_report(
        self, answer: str | float | Sequence[float], hint: str = "", tolerance: float = 0.01
    ) -> None:
        """The run printed this number or these words, or wrote them in a window, in any sentence.

        A float may be rounded, or out by this share of itself. Any of a list of numbers will do.

        Example:
            expect(run, "the area").to_report(width * height)
        """
        if not isinstance(self._value, CallRecord):
            raise TypeError("to_report is for a run, which student.start_program returns")
        lines = lines_in(self._value.recording.events)
        if isinstance(answer, str):
            if not has_words(lines, answer):
                message = f"I expected it to show {answer!r}, in the window or the terminal."
                raise CheckFailed(f"Missing: {self._what}", message, hint)
            return
        allowed = [answer] if isinstance(answer, int | float) else answer
        shown = numbers_in(lines)
        if any(found.stands_for(wanted, tolerance) for found in shown for wanted in allowed):
            return
        either = " or ".join(dict.fromkeys(f"{wanted:.8g}" for wanted in allowed))
        message = f"I expected it to show {self._what}, {either}, in the window or the terminal."
        if not shown:
            raise CheckFailed(f"Missing: {self._what}", f"{message} I saw no number.", hint)
        latest = ", ".join(found.text for found in shown[-_MOST_NUMBERS:])
        raise CheckFailed(f"Wrong: {self._what}", f"{message} I saw {latest}.", hint)

    def _picture(self) -> Picture:
        if not isinstance(self._value, View):
            raise self._failure("a window", "")
        return self._value.picture()

    def _unequal(self, expected: Any, wanted: str, hint: str) -> CheckFailed:
        """`wanted` is `expected` in words."""
        failure = self._failure(wanted, hint)
        if not isinstance(expected, str | None) and self._value == str(expected):
            failure.hint = "That is a string. Give the value itself, with no quotes and no `str`."
            failure.is_cause = True
        theirs = self._draw and self._draw(self._value)
        if self._draw and theirs:
            their_picture, model = theirs.still(), self._draw(expected)
            failure.pictures = (their_picture, model.still()) if model else None
        return failure

    def _failure(self, wanted: str, hint: str) -> CheckFailed:
        message = f"I expected {self._what} to be {wanted}, but it was {self._value!r}."
        kind = "Wrong result" if self._what == _RESULT else f"Wrong: {self._what}"
        if isinstance(self._value, Handle) and _LAZY.match(repr(self._value)):
            hint = "That gives its items only when asked. Put `list(...)` or `tuple(...)` round it."
            return CheckFailed(kind, message, hint, is_cause=True)
        if self._what == _RESULT and self._value is None:
            message = f"I expected it to return {wanted}, but it returned nothing (None)."
            hint = "End the function with a `return`, whichever way each `if` goes."
            return CheckFailed("Returns nothing", message, hint, lacks="result", is_cause=True)
        return CheckFailed(kind, message, hint)


def expect(value: Any, what: str = _RESULT, draw: Draw | None = None) -> Expectation:
    """Begin a demand on a value, window, run or stand-in. `what` names the value in the failure.

    `draw(value)` returns a window that shows such a value, or None if it cannot be shown. If
    `to_equal` fails, the student then sees their value and the right one as pictures.

    Example:
        expect(game["score"], "the score").to_equal(3)
    """
    return Expectation(value, what, draw)


@contextmanager
def unchanged(value: Any, what: str, hint: str = "") -> Iterator[None]:
    """Demand that a list, dict or set is the same after the block as before it.

    Example:
        with unchanged(snake, "snake"):
            student.is_crash((5, 3), snake, 10)
    """
    before = copy.deepcopy(value)
    yield
    if value != before:
        message = f"I expected {what} to stay as it was, but afterwards it was {value!r}."
        hint = hint or "The caller still needs it. Work on a copy."
        raise CheckFailed(f"Changes {what}", message, hint)


def _is_a(value: Any, kind: type | str) -> bool:
    if not isinstance(kind, str):
        return type(value) is kind or (kind is float and type(value) is int)
    if isinstance(value, Handle | View):
        return value.remote is not None and kind in value.remote.types
    return type(value).__name__ == kind


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _holds(whole: Collection[Any], part: Any) -> bool:
    if isinstance(whole, str):
        return str(part).casefold() in whole.casefold()
    return part in list(whole)
