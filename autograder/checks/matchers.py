"""Descriptions of things on the screen, which can say how far off the nearest one is."""

import math
from collections.abc import Sequence

from autograder.checks.failure import CheckFailed, should_be, wrong
from autograder.checks.views import Shape, View
from autograder.model.scene import Box, Item

Seen = Item | Shape


class Matcher:
    noun = "shape"
    description = "a shape"

    def candidates(self, window: View) -> Sequence[Seen]:
        raise NotImplementedError

    def distance(self, seen: Seen, window: View) -> float:
        """0 for a match; otherwise larger for a worse one."""
        raise NotImplementedError

    def describe(self, seen: Seen, window: View) -> str:
        """How the nearest one differs, to follow "The nearest one"."""
        raise NotImplementedError

    def target(self, window: View) -> Box | None:
        return None

    def find(self, window: View) -> list[Seen]:
        return [seen for seen in self.candidates(window) if not self.distance(seen, window)]

    def complaint(self, window: View, hint: str, others: Sequence["Matcher"]) -> CheckFailed:
        taken = [seen for other in others for seen in other.find(window)]
        free = [seen for seen in self.candidates(window) if seen not in taken]
        marks = [should_be(box, self.description)] if (box := self.target(window)) else []
        message = f"I expected {self.description}."
        if not free:
            none = f"There is no {'other ' * bool(self.candidates(window))}{self.noun}."
            message += f" {none if window.items else 'The window is empty.'}"
            return CheckFailed(f"No {self.noun}", message, hint, marks, lacks="shape")
        nearest = min(free, key=lambda seen: self.distance(seen, window))
        message += f" The nearest one {self.describe(nearest, window)}."
        marks.append(wrong(nearest, "yours"))
        return CheckFailed(f"Wrong {self.noun}", message, hint, marks, nearest.line)

    def objection(self, seen: Seen, hint: str) -> CheckFailed:
        message = f"I did not expect {self.description}, but the window shows one."
        return CheckFailed(f"Extra {self.noun}", message, hint, [wrong(seen)], seen.line)


class _Stripe(Matcher):
    """A straight line across the window: a line or thin box, whole or in pieces."""

    def __init__(self, axis: int, at: float, cover: float, thickest: float, tolerance: float):
        self._axis, self._at, self._cover = axis, at, cover
        self._thickest, self._tolerance = thickest, tolerance
        self.noun = ("vertical line", "horizontal line")[axis]
        self.description = f"a {self.noun} at {'xy'[axis]} = {at:g}"

    def _across(self, seen: Seen) -> tuple[float, float]:
        ink = seen.width / 2 if isinstance(seen, Item) else 0
        return seen.box[self._axis] - ink, seen.box[self._axis + 2] + ink

    def _along(self, seen: Seen) -> tuple[float, float]:
        return seen.box[1 - self._axis], seen.box[3 - self._axis]

    def _length(self, window: View) -> int:
        return (window.height, window.width)[self._axis]

    def _is_piece(self, item: Item) -> bool:
        thickness = item.box[self._axis + 2] - item.box[self._axis]
        if item.type == "line":
            return thickness <= self._tolerance
        return item.type in ("rectangle", "polygon") and thickness <= self._thickest + 0.5

    def _pieces(self, window: View) -> list[Item]:
        pieces: list[Item] = []
        for item in window.items:
            if self._is_piece(item):
                pieces.append(item)
            elif item.type == "rectangle" and item.fill:
                pieces = [piece for piece in pieces if not _contains(item.box, piece.box)]
        return pieces

    def _gap(self, seen: Seen) -> float:
        low, high = self._across(seen)
        return max(low - self._at, self._at - high, self._tolerance) - self._tolerance

    def _covered(self, window: View) -> float:
        pieces = self._pieces(window)
        touching = [self._across(piece) for piece in pieces if not self._gap(piece)]
        if not touching:
            return 0
        # A chequered line has further rows of squares against those that touch.
        low, high = min(each[0] for each in touching), max(each[1] for each in touching)
        reach, total = 0.0, 0.0
        for piece in sorted(pieces, key=self._along):
            near, far = self._across(piece)
            if not self._gap(piece) or (piece.type != "line" and near <= high and far >= low):
                start, end = self._along(piece)
                end = min(end, self._length(window))
                total, reach = total + max(0, end - max(start, reach)), max(reach, end)
        return total / max(1, self._length(window))

    def find(self, window: View) -> list[Seen]:
        if self._covered(window) < self._cover - 0.005:
            return []
        return [piece for piece in self._pieces(window) if not self._gap(piece)]

    def candidates(self, window: View) -> Sequence[Seen]:
        kinds = ("line", "rectangle", "polygon")
        return [item for item in window.items if item.type in kinds and self._is_long(item)]

    def _is_long(self, item: Item) -> bool:
        start, end = self._along(item)
        return end - start >= item.box[self._axis + 2] - item.box[self._axis]

    def distance(self, seen: Seen, window: View) -> float:
        is_piece = isinstance(seen, Item) and self._is_piece(seen)
        return 1 + self._gap(seen) + (0 if is_piece else self._length(window))

    def describe(self, seen: Seen, window: View) -> str:
        low, high, letter = seen.box[self._axis], seen.box[self._axis + 2], "xy"[self._axis]
        if isinstance(seen, Item) and not self._is_piece(seen):
            if seen.type == "line":
                return f"slopes from {letter} = {low:g} to {letter} = {high:g}"
            return f"is {high - low:g} pixels thick, and the most allowed is {self._thickest:g}"
        if self._gap(seen):
            return f"is at {letter} = {(low + high) / 2:g}"
        if seen not in self._pieces(window):
            return "is hidden under a rectangle that was drawn after it"
        side = ("height", "width")[self._axis]
        return f"covers {self._covered(window):.0%} of the {side}, and must cover {self._cover:.0%}"

    def target(self, window: View) -> Box:
        at, length = self._at, self._length(window)
        return (0, at, length, at) if self._axis else (at, 0, at, length)


class _Boxed(Matcher):
    def __init__(self, noun: str, box: Box, fill: str | None, tolerance: float) -> None:
        self.noun, self._box, self._fill, self._tolerance = noun, box, fill, tolerance
        self.description = f"a {noun} {self._place(box)}" + (f", filled {fill}" if fill else "")

    def _place(self, box: Box) -> str:
        left, top, right, bottom = box
        if self.noun == "circle" and abs(right - left - bottom + top) < 1:
            center = f"({(left + right) / 2:g}, {(top + bottom) / 2:g})"
            return f"at {center} with radius {(right - left) / 2:g}"
        return f"from ({left:g}, {top:g}) to ({right:g}, {bottom:g})"

    def candidates(self, window: View) -> Sequence[Seen]:
        kind = "oval" if self.noun == "circle" else "rectangle"
        return [item for item in window.items if item.type == kind]

    def distance(self, seen: Seen, window: View) -> float:
        off = max(abs(mine - theirs) for mine, theirs in zip(self._box, seen.box, strict=True))
        wrong_colour = self._fill not in (None, getattr(seen, "fill", None))
        return max(0, off - self._tolerance) + wrong_colour

    def describe(self, seen: Seen, window: View) -> str:
        fill = getattr(seen, "fill", None) or "with nothing"
        return f"is {self._place(seen.box)}" + (f", filled {fill}" if self._fill else "")

    def target(self, window: View) -> Box:
        return self._box


class _Text(Matcher):
    noun = "text"

    def __init__(self, words: str) -> None:
        self._words, self.description = words, f"a text with {words!r} in it"

    def candidates(self, window: View) -> Sequence[Seen]:
        return window.texts

    def distance(self, seen: Seen, window: View) -> float:
        from difflib import SequenceMatcher

        words, shown = self._words.casefold(), getattr(seen, "text", "").casefold()
        return 0 if words in shown else 2 - SequenceMatcher(None, words, shown[:300]).ratio()

    def describe(self, seen: Seen, window: View) -> str:
        return f"says {getattr(seen, 'text', '')!r}"


class _Character(Matcher):
    def __init__(self, kind: str, over: tuple[float, float] | None) -> None:
        self.noun, self._over = kind, over
        self.description = f"a {kind}" + (f" over ({over[0]:g}, {over[1]:g})" if over else "")

    def candidates(self, window: View) -> Sequence[Seen]:
        return window.shapes(self.noun)

    def distance(self, seen: Seen, window: View) -> float:
        if not self._over or _contains(seen.box, (*self._over, *self._over)):
            return 0
        return math.dist(seen.center, self._over)

    def describe(self, seen: Seen, window: View) -> str:
        return "is around ({:.0f}, {:.0f})".format(*seen.center)

    def target(self, window: View) -> Box | None:
        return self._over and (*self._over, *self._over)


def _contains(outer: Box, inner: Box) -> bool:
    return all(outer[at] <= inner[at] and inner[at + 2] <= outer[at + 2] for at in (0, 1))


def horizontal_line(
    y: float, cover: float = 0.8, thickest: float = 20, tolerance: float = 2
) -> Matcher:
    """A line, or a rectangle up to `thickest` high, over this share of the window's width."""
    return _Stripe(1, y, cover, thickest, tolerance)


def vertical_line(
    x: float, cover: float = 0.8, thickest: float = 20, tolerance: float = 2
) -> Matcher:
    return _Stripe(0, x, cover, thickest, tolerance)


def circle(
    center: tuple[float, float], radius: float, fill: str | None = None, tolerance: float = 2
) -> Matcher:
    """`fill` is "#rrggbb"; None accepts any."""
    x, y = center
    return _Boxed("circle", (x - radius, y - radius, x + radius, y + radius), fill, tolerance)


def rectangle(box: Box, fill: str | None = None, tolerance: float = 2) -> Matcher:
    """`box` is left, top, right and bottom."""
    return _Boxed("rectangle", box, fill, tolerance)


def text(words: str) -> Matcher:
    """A text that contains these words, in any letter case."""
    return _Text(words)


def shape(kind: str, over: tuple[float, float] | None = None) -> Matcher:
    """A graphics_ext shape such as "Frog", anywhere or over a point."""
    return _Character(kind, over)
