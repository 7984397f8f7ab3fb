"""How a check says that the student's program is wrong."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NoReturn, Protocol

from autograder.checks.call_record import CallRecord
from autograder.model.recording import Recording
from autograder.model.result import Mark
from autograder.model.scene import Box, Item
from autograder.runner.session import Halt


class _Boxed(Protocol):
    @property
    def box(self) -> Box: ...


@dataclass(eq=False)
class CheckFailed(Exception):
    """The facts that a check knows. The student's line and the replay are added later.

    Example:
        try:
            student.winner(frogs)
        except CheckFailed as failure:
            failure.hint = "Count from 1."
            raise
    """

    kind: str
    message: str
    hint: str = ""
    marks: Sequence[Mark] = ()
    line: int = 0
    moment: int | None = None
    during: CallRecord | None = None
    file: str = ""
    lacks: Literal["", "result", "shape", "name"] = ""  # lets a likelier cause be looked for
    is_cause: bool = False  # there is evidence for the hint
    is_fault: bool = False  # the line is known to be wrong
    pictures: tuple[Recording, Recording] | None = None  # the student's value and the right one
    facts: list[str] = field(default_factory=list)  # told after the call, before the message


def fail(
    kind: str,
    message: str,
    *,
    hint: str = "",
    cause: str = "",
    marks: Sequence[Mark] = (),
    line: int = 0,
    moment: int | None = None,
    during: CallRecord | None = None,
) -> NoReturn:
    """Fail the check. `kind` is a heading that is the same for everyone with this mistake.

    `hint` is general help. Give `cause` only if what the check saw proves it. With a cause,
    `line` is shown as the fault.

    Example:
        fail("Door too wide", f"I expected a door 40 wide, but it is {width}.")
    """
    failure = CheckFailed(kind, message, cause or hint, marks, line, moment, during)
    failure.is_cause, failure.is_fault = bool(cause), bool(cause and line)
    raise failure


@contextmanager
def likely_causes(
    hints: dict[str, str], when: Callable[[], object] = lambda: True
) -> Iterator[None]:
    """Name the cause of a failure in this block, by the first pattern that its message has.

    Example:
        with likely_causes({"but got 0": "Frogs are numbered from 1."}):
            expect(student.winner(frogs)).to_equal(1)
    """
    try:
        yield
    except CheckFailed as failure:
        found = [hint for pattern, hint in hints.items() if re.search(pattern, failure.message)]
        if found and when():
            failure.hint, failure.is_cause = found[0], True
        raise


@contextmanager
def explained(
    fact: str = "", *, kind: str = "", marks: Sequence[Mark] = (), moment: int | None = None
) -> Iterator[None]:
    """Add to any failure in this block: a sentence to begin with, a heading, marks or a moment.

    Example:
        with explained("That cell is off the board.", marks=[wrong(cell_box)]):
            expect(student.is_crash((-1, 3), snake, 8)).to_equal(True)
    """
    try:
        yield
    except CheckFailed as failure:
        failure.facts.insert(0, fact)
        failure.marks = [*failure.marks, *marks]
        if not failure.is_cause:  # an error in the program keeps its own heading
            failure.kind = kind or failure.kind
        if failure.moment is None:
            failure.moment = moment
        raise
    except Halt as halt:
        halt.facts.insert(0, fact)
        raise


def should_be(where: Box | _Boxed, label: str = "") -> Mark:
    """A mark on the picture where something was expected.

    Example:
        fail("No door", "I found no door.", marks=[should_be((90, 120, 110, 160), "door")])
    """
    return _mark("expected", where, label)


def wrong(where: Box | _Boxed, label: str = "") -> Mark:
    """A mark around what is wrong in the picture.

    Example:
        fail("Stray shape", "This should be gone.", marks=[wrong(window.items[-1])])
    """
    return _mark("wrong", where, label)


def _mark(role: Literal["expected", "wrong"], where: Box | _Boxed, label: str) -> Mark:
    if isinstance(where, Item) and where.type == "text":
        from autograder.screen.tk.regions import bbox  # late, as in pictures/colours.py

        where = bbox(where)  # its own box is only its anchor
    left, top, right, bottom = box = where if isinstance(where, tuple) else where.box
    is_line = (left == right) != (top == bottom)
    return Mark(role, "line" if is_line else "box", box, label)
