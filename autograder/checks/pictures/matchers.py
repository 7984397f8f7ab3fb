"""Matchers for the things that a picture shows. Whatever is not given may be anything."""

import math
from collections.abc import Sequence
from typing import Any

from autograder.checks.failure import should_be
from autograder.checks.pictures import geometry, joining
from autograder.checks.pictures.colours import Colours
from autograder.checks.pictures.figures import (
    Figure,
    figure_of,
    figure_through,
    shapes_in,
    tell_spot,
)
from autograder.checks.pictures.geometry import Spot
from autograder.checks.pictures.matcher import Matcher
from autograder.checks.pictures.picture import Picture
from autograder.model.result import Mark
from autograder.model.scene import Box, Item

_LARGEST_DOT = 10  # pixels across


def circle(
    center: Spot | None = None,
    radius: float | None = None,
    fill: Colours = None,
    tolerance: float = 2,
) -> Matcher:
    """A Circle, even one that `setCoords` has stretched, or an Oval that is round.

    Example:
        expect(window).to_show(circle(window.at(0.5, 0.5), 40, "red"))
    """
    diameter = None if radius is None else 2 * radius
    return _Boxed("circle", center, diameter, diameter, fill, tolerance)


def oval(
    box: Box | Sequence[Spot] | None = None,
    fill: Colours = None,
    tolerance: float = 2,
    *,
    center: Spot | None = None,
    width: float | None = None,
    height: float | None = None,
) -> Matcher:
    """An Oval or a Circle. Give its place as for `rectangle`.

    Example:
        head = expect(window).to_show(oval())
    """
    if box is not None:
        center, width, height = _measure(box)
    return _Boxed("oval", center, width, height, fill, tolerance)


def rectangle(
    box: Box | Sequence[Spot] | None = None,
    fill: Colours = None,
    tolerance: float = 2,
    *,
    center: Spot | None = None,
    width: float | None = None,
    height: float | None = None,
) -> Matcher:
    """Four level or upright sides, drawn as a Rectangle, a Polygon or Lines.

    `box` is (left, top, right, bottom), or a list of two opposite corners. Without it, give any
    of `center`, `width` and `height`.

    Example:
        expect(window).to_show(rectangle([first_click, second_click]))
        expect(window).to_show(rectangle(center=third_click, width=20, fill="blue"))
    """
    if box is not None:
        center, width, height = _measure(box)
    return _Boxed("rectangle", center, width, height, fill, tolerance)


def square(
    center: Spot | None = None,
    width: float | None = None,
    fill: Colours = None,
    tolerance: float = 2,
) -> Matcher:
    """A rectangle that is as high as it is wide, in pixels or in the program's own coordinates.

    Example:
        expect(window).to_show(square(fourth_click, 20))
    """
    return _Boxed("square", center, width, width, fill, tolerance)


def polygon(
    points: Sequence[Spot] | None = None,
    fill: Colours = None,
    tolerance: float = 2,
    *,
    corners: int | None = None,
) -> Matcher:
    """A closed shape with straight sides, through these points or with this many corners.

    Example:
        expect(window).to_show(polygon([(50, 80), (100, 30), (150, 80)], "red"))
        expect(window).to_show(polygon(corners=3).above(wall))
    """
    if points is not None and len(points) < 3:
        raise ValueError("a polygon needs a list of three or more points")
    return _Polygon(figure_through(points) if points else None, corners, fill, tolerance)


def line(
    start: Spot | None = None, end: Spot | None = None, fill: Colours = None, tolerance: float = 2
) -> Matcher:
    """A straight line, either way round, whole or in pieces. With ends, it may be a shape's side.

    Example:
        expect(window).to_show(line((0, 0), window.at(1, 1)))
    """
    if start is None and end is None:
        return _Line(None, fill, tolerance)
    if start is None or end is None:
        raise ValueError("give a line both ends, or use line().touching(place)")
    return _Line(Figure("line", (start, end), Item(0, "line", (*start, *end))), fill, tolerance)


def point(center: Spot | None = None, fill: Colours = None, tolerance: float = 2) -> Matcher:
    """A Point, a plotted pixel, or a dot up to 10 pixels across.

    Example:
        expect(window).to_show(point(first_click))
    """
    return _Boxed("point", center, None, None, fill, tolerance)


def image(center: Spot | None = None, tolerance: float = 2) -> Matcher:
    """An Image, whatever its pixels are.

    Example:
        expect(window).to_show(image(window.at(0.5, 0.5)))
    """
    return _Boxed("image", center, None, None, None, tolerance)


def text(words: str = "", fill: Colours = None) -> Matcher:
    """A text that contains these words, in any letter case.

    Example:
        expect(window).to_show(text("you win"))
    """
    return _Text(words, fill)


def shape(kind: str | None = None, over: Spot | None = None) -> Matcher:
    """A graphics_ext shape such as "Frog". With no kind, anything but a text or a Point.

    Example:
        expect(window).to_show(shape("Frog", over=(100, 150)))
        mouth = expect(window).to_show(shape().inside(head).below(head.center))
    """
    return _AnyShape(kind, over)


def _measure(box: Sequence[Any]) -> tuple[Spot, float, float]:
    """The centre, width and height of a box, or of two opposite corners."""
    corners = [box[:2], box[2:]] if len(box) == 4 else box
    if len(corners) != 2 or not all(isinstance(corner, Sequence) for corner in corners):
        raise TypeError(f"a box is four numbers, or a list of two corners, not {box!r}")
    (x1, y1), (x2, y2) = corners
    return ((x1 + x2) / 2, (y1 + y2) / 2), abs(x2 - x1), abs(y2 - y1)


def _or_traced(
    figures: list[Figure], wanted: Figure | None, picture: Picture, tolerance: float
) -> list[Figure]:
    """These figures. If none in sight is the wanted one, that too, when pieces draw it."""
    if wanted is None:
        return figures
    for figure in figures:
        is_close = geometry.largest_difference(figure.box, wanted.box) <= tolerance
        if is_close and figure.offset(wanted) <= tolerance and not picture.cover(figure):
            return figures
    traced = picture.traced(wanted, tolerance)
    return [*figures, traced] if traced else figures


class _Boxed(Matcher):
    """Something that is known by its centre and size."""

    def __init__(
        self,
        noun: str,
        center: Spot | None,
        width: float | None,
        height: float | None,
        fill: Colours,
        tolerance: float,
    ) -> None:
        self._center, self._size, self._tolerance = center, (width, height), tolerance
        self._has_corners = noun in ("rectangle", "square")
        if center is not None and width is not None and height is not None:
            x, y = center
            box = x - width / 2, y - height / 2, x + width / 2, y + height / 2
            wanted = figure_of(Item(0, "rectangle" if self._has_corners else "oval", box))
            super().__init__(noun, wanted.place, fill, wanted)
            return
        words = [] if center is None else [f"centred at {tell_spot(center)}"]
        if noun == "circle" and width is not None:
            words.append(f"with radius {width / 2:g}")
        else:
            sides = [(width, "wide"), (height, "high")]
            words += [f"{size:g} pixels {way}" for size, way in sides if size is not None]
        super().__init__(noun, ", ".join(words), fill)

    def _candidates(self, picture: Picture) -> list[Figure]:
        if self._has_corners:
            figures = [figure for figure in joining.polygons(picture) if len(figure.points) == 4]
            return _or_traced(figures, self.wanted, picture, self._tolerance)
        if self.noun == "point":
            figures = picture.of_kind("point", "oval", "polygon")
            return [dot for dot in figures if max(dot.width, dot.height) <= _LARGEST_DOT]
        return picture.of_kind("image" if self.noun == "image" else "oval")

    def _error(self, figure: Figure, picture: Picture) -> float:
        stretches = {1, picture.stretch} if self.noun in ("circle", "square") else {1}
        return min(self._stretched_error(figure, stretch) for stretch in stretches)

    def _stretched_error(self, figure: Figure, stretch: float) -> float:
        # A stretched square keeps its width, and a stretched circle its mean radius.
        across = 2 / (1 + stretch) if self.noun == "circle" else 1
        scales = across, across * stretch
        errors = []
        for axis, size in enumerate((figure.width, figure.height)):
            # A side is out by as much as the centre is, and half as much as the size is.
            error, wanted_size = 0.0, self._size[axis]
            if self._center is not None:
                error += abs(figure.center[axis] - self._center[axis])
            if wanted_size is not None:
                error += abs(size - wanted_size * scales[axis]) / 2
            errors.append(error)
        if self.noun in ("circle", "square") and self._size[0] is None:
            errors.append(abs(figure.width * stretch - figure.height) / max(1, stretch))
        if self._has_corners and not figure.is_rectangle:
            errors.append(figure.offset(figure_through(geometry.box_corners(figure.box))))
        return max(0, max(errors) - self._tolerance - 1e-6)

    def _describe(self, figure: Figure, picture: Picture) -> str:
        form = "rectangle" if self._has_corners else self.noun
        if form in ("circle", "rectangle") and figure.noun != form:
            return f"is {figure}"
        if self.wanted or figure.noun not in ("rectangle", "oval"):
            return f"is {figure.place}"
        size = f"{figure.width:g} pixels wide and {figure.height:g} high"
        return f"is centred at {tell_spot(figure.center)}, {size}"

    def _sizes(self) -> list[float]:
        return [size for size in self._size if size is not None] if self._center else []

    def _marks(self, picture: Picture) -> list[Mark]:
        if self.wanted or self._center is None:
            return super()._marks(picture)
        return [should_be((*self._center, *self._center), "expected centre")]


class _Polygon(Matcher):
    def __init__(
        self, wanted: Figure | None, corners: int | None, fill: Colours, tolerance: float
    ) -> None:
        self._corners = len(wanted.points) if wanted else corners
        self._tolerance = tolerance
        noun, place = "triangle" if self._corners == 3 else "polygon", ""
        if wanted:
            place = wanted.place
        elif corners and corners != 3:
            place = f"with {corners} corners"
        super().__init__(noun, place, fill, wanted)

    def _candidates(self, picture: Picture) -> list[Figure]:
        figures = joining.polygons(picture)
        if self._corners not in (None, 4):  # so that a wall is not taken for a poor roof
            figures = [figure for figure in figures if not figure.is_rectangle]
        return _or_traced(figures, self.wanted, picture, self._tolerance)

    def _error(self, figure: Figure, picture: Picture) -> float:
        if self.wanted:
            return max(0, figure.offset(self.wanted) - self._tolerance)
        return abs(len(figure.points) - self._corners) if self._corners else 0


class _Line(Matcher):
    def __init__(self, wanted: Figure | None, fill: Colours, tolerance: float) -> None:
        super().__init__("line", wanted.place if wanted else "", fill, wanted)
        self._tolerance = tolerance

    def _candidates(self, picture: Picture) -> list[Figure]:
        lines = joining.whole_lines(picture)
        if self.wanted is None:
            return lines
        # A whole side or a whole Line counts even where another goes straight on from it.
        for figure in picture.of_kind("line", "polygon"):
            for edge in figure.edges:
                if geometry.largest_difference(geometry.box_around(edge), self.wanted.box) <= (
                    self._tolerance
                ):
                    colour = figure.outline or figure.fill
                    lines.append(Figure("line", edge, figure.item, figure.layer, colour))
        return _or_traced(lines, self.wanted, picture, self._tolerance)

    def _error(self, figure: Figure, picture: Picture) -> float:
        return max(0, self.wanted.offset(figure) - self._tolerance) if self.wanted else 0

    def _in_place(self, picture: Picture) -> list[Figure]:
        # One line may have been found both whole and as a side.
        found = {(frozenset(it.points), it.fill): it for it in super()._in_place(picture)}
        return list(found.values())


class _Text(Matcher):
    def __init__(self, words: str, fill: Colours) -> None:
        super().__init__("text", f"with {words!r} in it" if words else "", fill)
        self._words = words.casefold()

    def _candidates(self, picture: Picture) -> list[Figure]:
        return picture.of_kind("text")

    def _in_place(self, picture: Picture) -> list[Figure]:
        return [text for text in self._candidates(picture) if self._words in text.text.casefold()]

    def _error(self, figure: Figure, picture: Picture) -> float:
        from difflib import SequenceMatcher

        shown = figure.text.casefold()
        if self._words in shown:
            return 0
        return 2 - SequenceMatcher(None, self._words, shown[:300]).ratio()

    def _describe(self, figure: Figure, picture: Picture) -> str:
        return f"says {figure.text!r}"


class _AnyShape(Matcher):
    def __init__(self, kind: str | None, over: Spot | None) -> None:
        super().__init__(kind or "shape", f"over {tell_spot(over)}" if over else "")
        self._kind, self._over = kind, over

    def _candidates(self, picture: Picture) -> list[Figure]:
        if self._kind is None:
            return picture.of_kind("line", "polygon", "oval", "arc", "image")
        return [
            Figure("polygon", geometry.box_corners(found.box), next(iter(found.parts.values())))
            for found in shapes_in(picture.window, self._kind)
        ]

    def _error(self, figure: Figure, picture: Picture) -> float:
        if not self._over or geometry.box_contains(figure.box, (*self._over, *self._over)):
            return 0
        return math.dist(figure.center, self._over)

    def _describe(self, figure: Figure, picture: Picture) -> str:
        return "is around ({:.0f}, {:.0f})".format(*figure.center)

    def _marks(self, picture: Picture) -> list[Mark]:
        return [should_be((*self._over, *self._over), str(self))] if self._over else []
