"""Matchers for a straight line across the window: a line or thin box, whole or in pieces."""

from collections.abc import Sequence

from autograder.checks.failure import CheckFailed, should_be
from autograder.checks.pictures.figures import Figure
from autograder.checks.pictures.matcher import Matcher
from autograder.checks.pictures.picture import Picture
from autograder.model.result import Mark


def horizontal_line(
    y: float, cover: float = 0.8, thickest: float = 20, tolerance: float = 2
) -> Matcher:
    """A line, or a rectangle up to `thickest` high, over this share of the window's width.

    Example:
        expect(window).to_show(horizontal_line(y=90))
    """
    return _Stripe(1, y, cover, thickest, tolerance)


def vertical_line(
    x: float, cover: float = 0.8, thickest: float = 20, tolerance: float = 2
) -> Matcher:
    """A line, or a rectangle up to `thickest` wide, over this share of the window's height.

    Example:
        expect(window).to_show(vertical_line(x=window.width / 2))
    """
    return _Stripe(0, x, cover, thickest, tolerance)


class _Stripe(Matcher):
    def __init__(self, axis: int, at: float, cover: float, thickest: float, tolerance: float):
        super().__init__(("vertical line", "horizontal line")[axis], f"at {'xy'[axis]} = {at:g}")
        self._axis, self._at, self._cover = axis, at, cover
        self._thickest, self._tolerance = thickest, tolerance

    def complaint(self, picture: Picture, hint: str, others: Sequence[Matcher]) -> CheckFailed:
        """Also tell of a line that stands the other way at this very place."""
        failure = super().complaint(picture, hint, others)
        for line in [] if failure.line else picture.of_kind("line"):
            if all(abs(place - self._at) <= self._tolerance for place in self._along(line)):
                way, letter = ("horizontal", "vertical")[self._axis], "yx"[self._axis]
                failure.message += (
                    f" One is {way}, at {letter} = {self._at:g}: a Point takes x first."
                )
                failure.line = line.line
                break
        return failure

    def _across(self, figure: Figure) -> tuple[float, float]:
        box, ink = figure.item.box, figure.item.width / 2
        return box[self._axis] - ink, box[self._axis + 2] + ink

    def _along(self, figure: Figure) -> tuple[float, float]:
        box = figure.item.box
        return box[1 - self._axis], box[3 - self._axis]

    def _thickness(self, figure: Figure) -> float:
        return (figure.width, figure.height)[self._axis]

    def _length(self, picture: Picture) -> int:
        return (picture.window.height, picture.window.width)[self._axis]

    def _is_piece(self, figure: Figure) -> bool:
        if figure.kind == "line":
            return self._thickness(figure) <= self._tolerance
        return self._thickness(figure) <= self._thickest + 0.5

    def _pieces(self, picture: Picture) -> list[Figure]:
        """Those that can be seen, and are near enough to be a part of it."""
        figures = picture.of_kind("point", "line", "polygon")
        near = [figure for figure in figures if self._gap(figure) <= 2 * self._thickest]
        return [piece for piece in near if self._is_piece(piece) and not picture.cover(piece)]

    def _gap(self, figure: Figure) -> float:
        low, high = self._across(figure)
        return max(low - self._at, self._at - high, self._tolerance) - self._tolerance

    def _covered(self, pieces: list[Figure], picture: Picture) -> float:
        touching = [self._across(piece) for piece in pieces if not self._gap(piece)]
        if not touching:
            return 0
        # A chequered line has further rows of squares against those that touch.
        low, high = min(near for near, _ in touching), max(far for _, far in touching)
        reach, total = 0.0, 0.0
        for piece in sorted(pieces, key=self._along):
            near, far = self._across(piece)
            if not self._gap(piece) or (piece.kind != "line" and near <= high and far >= low):
                start, end = self._along(piece)
                end = min(end, self._length(picture))
                total, reach = total + max(0, end - max(start, reach)), max(reach, end)
        return total / max(1, self._length(picture))

    def _in_place(self, picture: Picture) -> list[Figure]:
        pieces = self._pieces(picture)
        if self._covered(pieces, picture) < self._cover - 0.005:
            return []
        return [piece for piece in pieces if not self._gap(piece)]

    def _candidates(self, picture: Picture) -> list[Figure]:
        return [figure for figure in picture.of_kind("line", "polygon") if self._is_long(figure)]

    def _is_long(self, figure: Figure) -> bool:
        start, end = self._along(figure)
        return end - start >= self._thickness(figure)

    def _error(self, figure: Figure, picture: Picture) -> float:
        return 1 + self._gap(figure) + (0 if self._is_piece(figure) else self._length(picture))

    def _describe(self, figure: Figure, picture: Picture) -> str:
        low, high, letter = figure.box[self._axis], figure.box[self._axis + 2], "xy"[self._axis]
        if not self._is_piece(figure):
            if figure.kind == "line":
                return f"slopes from {letter} = {low:g} to {letter} = {high:g}"
            return f"is {high - low:g} pixels thick, and the most allowed is {self._thickest:g}"
        if self._gap(figure):
            return f"is at {letter} = {(low + high) / 2:g}"
        hidden = picture.tell_hidden(figure)
        if hidden:
            return hidden
        side = ("height", "width")[self._axis]
        share = self._covered(self._pieces(picture), picture)
        return f"covers {share:.0%} of the {side}, and must cover {self._cover:.0%}"

    def _marks(self, picture: Picture) -> list[Mark]:
        at, length = self._at, self._length(picture)
        return [should_be((0, at, length, at) if self._axis else (at, 0, at, length), str(self))]
