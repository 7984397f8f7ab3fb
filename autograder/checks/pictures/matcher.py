"""What every matcher does: find figures by form, colour and neighbours, and say what is amiss."""

import copy
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from autograder.checks.failure import CheckFailed, wrong
from autograder.checks.pictures import geometry
from autograder.checks.pictures.colours import Colours, accepts_colour, read_colours, tell_colour
from autograder.checks.pictures.figures import (
    Figure,
    Shape,
    figure_of,
    figure_through,
    tell_spot,
    with_article,
)
from autograder.checks.pictures.geometry import Spot
from autograder.checks.pictures.picture import Picture, largest_first
from autograder.model.result import Mark
from autograder.model.scene import Box, Item

Landmark: TypeAlias = "Matcher | Figure | Shape | Item | Spot | Box"
_SLACK = 2  # pixels, for `inside` and `touching`
_MOST_LANDMARKS = 200  # only the largest are tried, so that huge pictures stay quick

_RELATIONS: dict[str, Callable[[Figure, Figure], bool]] = {
    "above": lambda figure, other: figure.center[1] < other.box[1],
    "below": lambda figure, other: figure.center[1] > other.box[3],
    "left of": lambda figure, other: figure.center[0] < other.box[0],
    "right of": lambda figure, other: figure.center[0] > other.box[2],
    "inside": lambda figure, other: other.contains(_core(figure), _SLACK),
    "touching": lambda figure, other: figure.touches(other, _SLACK),
}


class Matcher:
    """A description of something in a window. `circle`, `text` and the others make one.

    Each of its methods takes another matcher, something found, a point or a box.

    Example:
        expect(window).to_show(circle().inside(head).above(head.center), count=2)
    """

    def __init__(
        self, noun: str, place: str = "", fill: Colours = None, wanted: Figure | None = None
    ) -> None:
        """`place` follows the noun in a message. `wanted` is the figure, if all of it is known."""
        self.noun, self.wanted = noun, wanted
        self._fill, self._fills = fill, read_colours(fill)
        self._relations: list[tuple[str, Matcher | Figure]] = []
        self._details = f" {place}" if place else ""
        if self._fills:
            self._details += f", filled {' or '.join(map(tell_colour, self._fills))}"

    def __str__(self) -> str:
        return with_article(self.noun) + self._details

    def above(self, other: Landmark) -> "Matcher":
        """Its centre is higher than the other's top, as in `polygon().above(wall)`."""
        return self._related("above", other)

    def below(self, other: Landmark) -> "Matcher":
        """Its centre is lower than the other's bottom, as in `line().below(head.center)`."""
        return self._related("below", other)

    def left_of(self, other: Landmark) -> "Matcher":
        """Its centre is left of all of the other, as in `oval().left_of(nose)`."""
        return self._related("left of", other)

    def right_of(self, other: Landmark) -> "Matcher":
        """Its centre is right of all of the other, as in `oval().right_of(window.at(0.5, 0))`."""
        return self._related("right of", other)

    def inside(self, other: Landmark) -> "Matcher":
        """It is within the other's border, as in `text("Quit").inside(rectangle())`."""
        return self._related("inside", other)

    def touching(self, other: Landmark) -> "Matcher":
        """It meets or overlaps the other, as in `circle().touching((50, 80))`."""
        return self._related("touching", other)

    def _related(self, relation: str, other: Landmark) -> "Matcher":
        landmark = _landmark(other)
        narrower = copy.copy(self)
        narrower._relations = [*self._relations, (relation, landmark)]
        joint = " and" if self._relations else ""
        narrower._details += f"{joint} {relation} {_tell_landmark(landmark)}"
        return narrower

    # Each kind of matcher supplies these.

    def _candidates(self, picture: Picture) -> list[Figure]:
        """The figures of the right kind, wherever they are."""
        raise NotImplementedError

    def _error(self, figure: Figure, picture: Picture) -> float:
        """0 for the right form and place; otherwise larger for a worse one."""
        return 0

    def _describe(self, figure: Figure, picture: Picture) -> str:
        """Its form and place, to follow "The nearest one"."""
        return f"is {figure.place}"

    def _in_place(self, picture: Picture) -> list[Figure]:
        return [figure for figure in self._candidates(picture) if not self._error(figure, picture)]

    def _sizes(self) -> list[float]:
        """Its width and height, as far as they are known, if its place is known too."""
        return [self.wanted.width, self.wanted.height] if self.wanted else []

    def _marks(self, picture: Picture) -> list[Mark]:
        return self.wanted.expected_marks(f"expected {self.noun}") if self.wanted else []

    # `expect` and View use the rest.

    def find(self, picture: Picture) -> Iterator[Figure]:
        """The figures that match, largest first."""
        landmarks = self._landmarks(picture)
        for figure in largest_first(self._in_place(picture)):
            if self._has_colour(figure, picture) and not self._flaw(figure, picture, landmarks):
                yield figure

    def _landmarks(self, picture: Picture) -> list[list[Figure]]:
        """For each relation, the figures that it may be to."""
        return [
            list(islice(other.find(picture), _MOST_LANDMARKS))
            if isinstance(other, Matcher)
            else [other]
            for _, other in self._relations
        ]

    def _has_colour(self, figure: Figure, picture: Picture) -> bool:
        return not self._fills or accepts_colour(self._fill, picture.colour_of(figure))

    def _broken(self, figure: Figure, landmarks: list[list[Figure]]) -> list[str]:
        """Words for each relation that does not hold."""
        broken = []
        for (relation, landmark), others in zip(self._relations, landmarks, strict=True):
            holds = _RELATIONS[relation]
            # A shape is not inside itself, but a Point does touch the place where it is.
            rest = (it for it in others if it.points != figure.points or it.kind == "point")
            if not any(holds(figure, other) for other in rest):
                broken.append(f"{relation} {_tell_landmark(landmark)}")
        return broken

    def _flaw(self, figure: Figure, picture: Picture, landmarks: list[list[Figure]]) -> str:
        """What is wrong besides its form, place and colour, or "" if nothing is."""
        broken = self._broken(figure, landmarks)
        if broken:
            return f"is not {broken[0]}"
        if picture.is_outside(figure) and not self.wanted:
            return "is outside the window"
        return picture.tell_hidden(figure)

    def complaint(self, picture: Picture, hint: str, others: Sequence["Matcher"]) -> CheckFailed:
        """The failure for when nothing matches. What `others` match is not offered as nearest."""
        for _, landmark in self._relations:
            if isinstance(landmark, Matcher) and not any(landmark.find(picture)):
                return landmark.complaint(picture, hint, [])
        taken = {figure.points for other in others for figure in other.find(picture)}
        candidates = self._candidates(picture)
        free = [figure for figure in candidates if figure.points not in taken]
        message, marks = f"I expected {self}.", self._marks(picture)
        if not free:
            if not picture.figures:
                message += " The window is empty."
            elif candidates:
                message += f" There is no other {self.noun}."
            else:
                message += f" There is no {self.noun}."
            message += self._missing_side(picture)
            return CheckFailed(f"No {self.noun}", message, hint, marks, lacks="shape")

        landmarks = self._landmarks(picture)
        nearest = min(free, key=lambda figure: self._rank(figure, picture, landmarks))
        error = self._error(nearest, picture)
        told = f" The nearest one {self._describe(nearest, picture)}"
        if self._fills:
            told += f", filled {tell_colour(nearest.fill) if nearest.fill else 'with nothing'}"
        gap = self._missing_side(picture) if error else ""
        sizes = self._sizes()
        if sizes and error > (min(sizes) if gap else max(sizes)):
            # It is probably some other part of the picture, so do not point at it.
            message += f" There is none there.{gap}{told}."
            return CheckFailed(f"No {self.noun}", message, hint, marks, lacks="shape")
        flaw = self._flaw(nearest, picture, landmarks)
        if flaw and not error and self._has_colour(nearest, picture):
            told += f", but it {flaw}"
            if picture.cover(nearest):
                hint = "A shape covers those drawn before it. Draw the one behind first."
        marks.append(wrong(nearest, "yours"))
        return CheckFailed(f"Wrong {self.noun}", f"{message}{told}.", hint, marks, nearest.line)

    def _rank(
        self, figure: Figure, picture: Picture, landmarks: list[list[Figure]]
    ) -> tuple[float, ...]:
        """Smallest for the figure that was most likely meant as this one."""
        error = self._error(figure, picture)
        is_landmark = any(others and others[0].points == figure.points for others in landmarks)
        faults = 0 if error else len(self._broken(figure, landmarks))
        return is_landmark, error > 0, not self._has_colour(figure, picture), error, faults

    def _missing_side(self, picture: Picture) -> str:
        """A sentence on the gap in a polygon that is mostly there, or "" if it is not."""
        if not self.wanted or self.wanted.kind != "polygon":
            return ""
        gaps = [edge for edge in self.wanted.edges if not picture.trace(edge, _SLACK)]
        if not gaps or 2 * len(gaps) > len(self.wanted.edges):
            return ""
        start, end = gaps[0]
        return f" Its side from {tell_spot(start)} to {tell_spot(end)} is missing."

    def miscount(self, found: list[Figure], how_many: str, hint: str) -> CheckFailed:
        plural = f"{self.noun}es" if self.noun.endswith(("x", "s")) else f"{self.noun}s"
        noun = self.noun if how_many == "1" else plural
        message = f"I expected {how_many} {noun}{self._details}, but I see {len(found)}."
        marks = [wrong(figure, str(number)) for number, figure in enumerate(found[:20], 1)]
        return CheckFailed(f"Wrong number of {plural}", message, hint, marks, found[-1].line)

    def objection(self, figure: Figure, hint: str) -> CheckFailed:
        message = f"I did not expect {self}, but the window shows one."
        return CheckFailed(f"Extra {self.noun}", message, hint, [wrong(figure)], figure.line)


def _landmark(other: Landmark) -> Matcher | Figure:
    if isinstance(other, Matcher | Figure):
        return other
    if isinstance(other, Item):
        return figure_of(other)
    if isinstance(other, Shape):
        return figure_through(geometry.box_corners(other.box))
    if len(other) == 4:
        return figure_through(geometry.box_corners(other))
    return figure_through([other])


def _tell_landmark(landmark: Matcher | Figure) -> str:
    if isinstance(landmark, Matcher):
        return str(landmark)
    if landmark.kind == "point":
        return tell_spot(landmark.center)
    return f"the {landmark.noun} {landmark.place}"


def _core(figure: Figure) -> Figure:
    """A text counts as its centre, because its width depends on the computer's fonts."""
    return figure_through([figure.center]) if figure.kind == "text" else figure
