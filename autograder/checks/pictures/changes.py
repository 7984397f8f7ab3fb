"""Compares what a call or an input changed in a picture with what it changed in the solution's.

What was there before is left out, so an early mistake is not paid for again by each later step.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from msgspec.structs import replace

from autograder.checks.call_record import CallRecord
from autograder.checks.drawings import Drawings
from autograder.checks.failure import CheckFailed
from autograder.checks.pictures.colours import tell_colour
from autograder.checks.pictures.comparison import Focus, compare
from autograder.checks.pictures.figures import Figure, figure_of
from autograder.checks.pictures.geometry import Spot
from autograder.checks.pictures.picture import Picture
from autograder.model.errors import LabError
from autograder.model.recording import Click, Event, Recording
from autograder.model.scene import Item, Window
from autograder.runner.protocol import Input

BACKGROUND = "background"
PLAIN_BACKGROUND, BLACK = "#d9d9d9", "#000000"
BLANK = {PLAIN_BACKGROUND, "#ffffff"}  # a new window is grey or white, by operating system
NO_WINDOW = Window(0, "", 0, 0, PLAIN_BACKGROUND)
_WIDEST_DOT = 10


@dataclass(frozen=True)
class Rules:
    """The options of `draws_like_solution`."""

    tolerance: float = 2
    allow_extra: bool = False
    hint: str = ""
    texts: bool = True
    colours: bool = True
    only: str = ""

    def apply(self, window: Window, clicks: Sequence[Spot] = ()) -> Window:
        """The window without what is not judged. That includes a dot which marks a click."""
        items = {}
        for key, item in window.items.items():
            is_wording = item.type in ("text", "window")
            if (self.texts or not is_wording) and not _marks_a_click(item, clicks):
                items[key] = item if self.colours else _uncoloured(item)
        background = window.background if self.colours else PLAIN_BACKGROUND
        return replace(window, items=items, background=background)


class Change(NamedTuple):
    """One window at two moments."""

    before: Window
    after: Window

    def under(self, rules: Rules, clicks: Sequence[Spot]) -> "Change":
        return Change(rules.apply(self.before, clicks), rules.apply(self.after, clicks))

    @property
    def added(self) -> list[Figure]:
        """What can be seen afterwards, and is new, or has moved or changed."""
        picture, old = Picture(self.after), set(map(_look, self.before.items.values()))
        new = [figure for figure in picture.figures if _look(figure.item) not in old]
        return [
            figure for figure in new if picture.can_see(figure) and not picture.is_backdrop(figure)
        ]

    @property
    def removed(self) -> list[Figure]:
        """What could be seen before, and has gone, moved or changed."""
        return Change(self.after, self.before).added

    @property
    def has_new_background(self) -> bool:
        colours = {Picture(self.before).background, Picture(self.after).background}
        return len(colours) == 2 and not colours <= BLANK

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.removed or self.has_new_background)


def colour_name(code: str) -> str:
    """Its plainest name, or the code itself if it has none."""
    return tell_colour(code).removeprefix(f"{code} (").removesuffix(")")


def names_for(figure: Figure) -> tuple[str, str]:
    """The words by which `only` can pick it, such as "circle" and "red circle"."""
    colour = colour_name(figure.fill) if figure.fill else "unfilled"
    return figure.noun, f"{colour} {figure.noun}"


def compare_changes(mine: Change, wanted: Change, rules: Rules) -> None:
    """Raise CheckFailed unless the student's picture has changed as the solution's did."""

    def picked(figures: list[Figure]) -> list[Figure]:
        return [figure for figure in figures if not rules.only or rules.only in names_for(figure)]

    demanded, gone = picked(wanted.added), picked(wanted.removed)
    if rules.only and rules.only != BACKGROUND and not (demanded or gone):
        known = sorted({name for figure in wanted.added for name in names_for(figure)})
        raise LabError(f"only={rules.only!r} picks nothing. The solution draws: {known}")
    focus = Focus(
        demanded={figure.item.id for figure in demanded},
        may_be_extra={figure.item.id for figure in picked(mine.added)},
        gone=replace(wanted.before, items={figure.item.id: figure.item for figure in gone}),
        has_background=rules.only == BACKGROUND or (wanted.has_new_background and not rules.only),
    )
    compare(mine.after, wanted.after, rules.tolerance, rules.allow_extra, rules.hint, focus)
    if gone and not demanded and not mine.removed:
        message = f"I expected {gone[0]} to be taken away now, but it was not there."
        raise CheckFailed("Shape missing", message, rules.hint)


def compare_whole(mine: Window, wanted: Window, rules: Rules) -> None:
    """Raise CheckFailed unless the pictures are the same."""
    mine, wanted = rules.apply(mine), rules.apply(wanted)
    if rules.only:
        compare_changes(Change(NO_WINDOW, mine), Change(NO_WINDOW, wanted), rules)
    else:
        compare(mine, wanted, rules.tolerance, rules.allow_extra, rules.hint)


def compare_last_call(
    run: CallRecord, window: int, whole: Recording, drawings: Drawings, key: str, rules: Rules
) -> None:
    """Raise CheckFailed unless a window has changed, since a call began, as the solution's did."""
    mine = change_since(run, window, whole)
    wanted = Change(
        drawings.for_call(f"{key}, before", mine.before), drawings.for_call(key, mine.after)
    )
    clicks = marked_clicks(whole.events, wanted.after, rules)
    compare_changes(mine.under(rules, clicks), wanted.under(rules, clicks), rules)


def change_since(run: CallRecord, window: int, whole: Recording) -> Change:
    before = whole.scene(run.first_moment).windows.get(window, NO_WINDOW)
    return Change(before, whole.scene().windows[window])


def marked_clicks(inputs: Iterable[Event | Input], final: Window, rules: Rules) -> list[Spot]:
    """Where a dot only marks a click. That is nowhere, if such dots are all that is drawn."""
    clicks: list[Spot] = []
    for given in inputs:
        if isinstance(given, Click) or (isinstance(given, Input) and given.kind == "click"):
            clicks.append((given.x, given.y))
    return clicks if rules.apply(final, clicks).items else []


def _look(item: Item) -> Item:
    """The same for a shape that is undrawn and drawn again, as `setCoords` does.

    An image's pixels are never compared.
    """
    return replace(item, id=0, line=0, tags=(), image="")


def _marks_a_click(item: Item, clicks: Sequence[Spot]) -> bool:
    figure = figure_of(item)
    is_dot = figure.kind == "point" or (figure.kind == "oval" and figure.width <= _WIDEST_DOT)
    return is_dot and any(math.dist(figure.center, click) <= 3 for click in clicks)


def _uncoloured(item: Item) -> Item:
    if not (item.fill or item.outline) or item.type in ("image", "window"):
        return item
    if item.type in ("line", "text"):
        return replace(item, fill=BLACK, width=1)
    return replace(item, fill=None, outline=BLACK, width=1)
