"""One thing in a picture as a person sees it, whichever class of graphics.py drew it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from autograder.checks.pictures import geometry
from autograder.checks.pictures.geometry import Edge, Spot
from autograder.model.result import Mark
from autograder.model.scene import Box, Item, Window

_OVAL_SIDES = 32
_MOST_PROBES = 64  # of a polygon with more corners, only a sample is measured


@dataclass(frozen=True)
class Shape:
    """A graphics_ext shape as it is on the screen.

    Example:
        belly = window.shapes("Frog")[0].parts["belly"]
    """

    tag: str  # equal to the shape's `id` attribute
    parts: dict[str, Item]

    @property
    def box(self) -> Box:
        """Left, top, right and bottom, as in `foot = frog.box[3]`."""
        lefts, tops, rights, bottoms = zip(*(part.box for part in self.parts.values()), strict=True)
        return min(lefts), min(tops), max(rights), max(bottoms)

    @property
    def center(self) -> Spot:
        """The middle of its box, as in `x, y = frog.center`."""
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    @property
    def line(self) -> int:
        """The line of the program that drew it, as in `fail(kind, message, line=frog.line)`."""
        return next(iter(self.parts.values())).line


def shapes_in(window: Window, kind: str) -> list[Shape]:
    found: dict[str, dict[str, Item]] = {}
    for item in window.items.values():
        if len(item.tags) == 3 and item.tags[0] == kind:
            found.setdefault(item.tags[1], {})[item.tags[2].removeprefix("part:")] = item
    return [Shape(tag, parts) for tag, parts in found.items()]


def leaves_ink(item: Item) -> bool:
    if item.type == "text":
        return bool(item.fill and item.text.strip()) and not item.hidden
    return bool(item.fill or item.outline or item.type in ("image", "window")) and not item.hidden


@dataclass(eq=False)
class Figure:
    """Something that a matcher found, in pixels and "#rrggbb".

    It has `box`, `center`, `width`, `height`, `radius`, `points`, `fill`, `outline`, `line_width`,
    `text`, and the `line` of the program that drew it.

    Example:
        bull = expect(window).to_show(circle(fill="yellow"))
        expect(window).to_show(circle(bull.center, 2 * bull.radius, "red"))
    """

    kind: str  # "point", "line", "polygon", "oval", "arc", "text", "image" or "window"
    points: tuple[Spot, ...]  # corners, ends, the corners of an oval's box, or an anchor
    item: Item  # what drew it; the topmost, if several did
    layer: float = math.inf  # larger for one that is further in front
    fill: str | None = None  # also the colour of a line, a point or a text
    outline: str | None = None

    @cached_property
    def box(self) -> Box:
        if self.kind in ("text", "image", "window"):
            from autograder.screen.tk.regions import bbox  # late, as in colours.py

            return bbox(self.item)
        return geometry.box_around(self.points)

    @cached_property
    def center(self) -> Spot:
        if len(self.points) == 1 and self.item.anchor == "center":
            return self.points[0]
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2

    @property
    def width(self) -> float:
        return self.box[2] - self.box[0]

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]

    @property
    def radius(self) -> float:
        return (self.width + self.height) / 4

    @cached_property
    def line_width(self) -> float:
        """The width of its line or outline. A shape with no outline has a thin edge."""
        return self.item.width if self.kind == "line" or self.outline else 1

    @property
    def text(self) -> str:
        return self.item.text

    @property
    def line(self) -> int:
        return self.item.line

    # Checks seldom need the rest.

    @property
    def is_solid(self) -> bool:
        """Whether it hides what is behind it."""
        return self.kind in ("polygon", "oval") and self.fill is not None

    @cached_property
    def is_rectangle(self) -> bool:
        """Whether it has four sides that are level or upright."""
        if self.kind != "polygon" or len(self.points) != 4:
            return False
        return all(min(abs(x2 - x1), abs(y2 - y1)) <= 1 for (x1, y1), (x2, y2) in self.edges)

    @cached_property
    def edges(self) -> list[Edge]:
        """Its border, in straight pieces."""
        if self.kind == "line":
            return list(pairwise(self.points))
        corners = self.points if self.kind == "polygon" else geometry.box_corners(self.box)
        if self.kind == "oval":
            x, y = self.center
            angles = [math.tau * part / _OVAL_SIDES for part in range(_OVAL_SIDES)]
            across, down = self.width / 2, self.height / 2
            corners = tuple((x + across * math.cos(at), y + down * math.sin(at)) for at in angles)
        return list(pairwise([*corners, corners[0]]))

    @cached_property
    def probes(self) -> list[Spot]:
        """Points spread round its border."""
        edges = self.edges[:: 1 + len(self.edges) // _MOST_PROBES]
        shares = (0,) if self.kind == "oval" else (0, 0.5, 1)
        spots = (geometry.between(*edge, share) for share in shares for edge in edges)
        return list(dict.fromkeys(spots))

    def depth(self, spot: Spot) -> float:
        """How far inside its border a point is. Less than 0 for one outside."""
        if self.kind == "oval" and self.width and self.height:
            x, y = self.center
            reach = math.hypot((spot[0] - x) / self.width, (spot[1] - y) / self.height) * 2
            if not reach:
                return min(self.width, self.height) / 2
            return math.dist(spot, (x, y)) * (1 / reach - 1)
        gap = min(geometry.distance_to_edge(spot, edge) for edge in self.edges)
        is_within = self.kind != "line" and geometry.encloses(self.edges, spot)
        return gap if is_within else -gap

    def contains(self, other: "Figure", slack: float) -> bool:
        """Whether the other sticks out of this one by no more than `slack` pixels."""
        mine, theirs = self.box, other.box
        if theirs[0] < mine[0] - slack or theirs[2] > mine[2] + slack:
            return False
        if theirs[1] < mine[1] - slack or theirs[3] > mine[3] + slack:
            return False
        return self.is_rectangle or all(self.depth(spot) >= -slack for spot in other.probes)

    def touches(self, other: "Figure", slack: float) -> bool:
        """Whether the two overlap, or come within `slack` pixels."""
        if not geometry.boxes_meet(geometry.widen(self.box, slack), other.box):
            return False
        return (
            any(self.depth(spot) >= -slack for spot in other.probes)
            or any(other.depth(spot) >= -slack for spot in self.probes)
            or any(geometry.edges_cross(one, two) for one in self.edges for two in other.edges)
        )

    def offset(self, other: "Figure") -> float:
        """How many pixels its worst point is from where the other has it."""
        if len(self.points) == len(other.points):
            return min(
                max(map(geometry.largest_difference, way, other.points))
                for way in self._tracings(other.points[0])
            )
        gaps = [abs(self.depth(spot)) for spot in other.probes]
        gaps += [abs(other.depth(spot)) for spot in self.probes]
        return max(*gaps, geometry.largest_difference(self.box, other.box))

    def _tracings(self, start: Spot) -> list[Sequence[Spot]]:
        """Orders of its points that draw the same thing, and begin near `start` if they can."""
        points = self.points
        if self.kind == "line" and self.item.arrow in ("none", "both"):
            return [points, points[::-1]]
        if self.kind != "polygon":
            return [points]
        firsts = sorted(range(len(points)), key=lambda at: math.dist(points[at], start))[:4]
        forwards = [points[at:] + points[:at] for at in firsts]
        return [*forwards, *(way[:1] + way[:0:-1] for way in forwards)]

    @property
    def noun(self) -> str:
        if self.kind == "oval" and abs(self.width - self.height) <= 1:
            return "circle"
        if self.is_rectangle:
            return "rectangle"
        return "text box" if self.kind == "window" else self.kind

    @property
    def place(self) -> str:
        """Where it is, in words that follow its noun."""
        if self.noun == "circle":
            return f"at {tell_spot(self.center)} with radius {round(self.radius, 1):g}"
        if self.is_rectangle or self.kind in ("oval", "arc"):
            return f"from {tell_spot(self.box[:2])} to {tell_spot(self.box[2:])}"
        spots = [tell_spot(spot) for spot in self.points[:8]]
        if len(self.points) > 8:
            spots.append("...")
        if self.kind == "polygon":
            return f"through {', '.join(spots)}"
        if self.kind == "line":
            return f"from {' to '.join(spots)}"
        return f"at {spots[0]}"

    def __str__(self) -> str:
        if self.kind == "text":
            return f"the text {self.text!r} {self.place}"
        return f"{with_article(self.noun)} {self.place}"

    def expected_marks(self, label: str) -> list[Mark]:
        """Marks that show where it should be. Sloping sides are drawn as they are."""
        if self.kind not in ("line", "polygon") or self.is_rectangle or len(self.points) > 12:
            return [Mark("expected", "box", self.box, label)]
        labels = [label] + [""] * (len(self.edges) - 1)
        return [
            Mark("expected", "line", (*start, *end), words)
            for (start, end), words in zip(self.edges, labels, strict=True)
        ]


def figure_of(item: Item, layer: float = math.inf) -> Figure:
    """What a canvas item looks like. A flat Rectangle is a line, and a tiny one is a point."""
    points = tuple(zip(item.coords[::2], item.coords[1::2], strict=True))
    if item.type in ("text", "image", "window"):
        return Figure(item.type, points, item, layer, item.fill, item.outline)
    left, top, right, bottom = box = item.box
    colour = item.outline or item.fill
    if right - left <= 1.001 and bottom - top <= 1.001:
        if item.type in ("rectangle", "oval") and item.outline and item.width > 2:
            # All that shows is its thick outline, which makes a filled square or circle.
            blot = geometry.widen(box, item.width / 2)
            solid = replace(item, coords=blot, fill=item.outline, width=1)
            return figure_of(solid, layer)
        return Figure("point", ((left, top),), item, layer, colour)
    if item.type == "line":
        return Figure(
            "line", points[::-1] if item.arrow == "first" else points, item, layer, colour
        )
    if item.type in ("oval", "arc"):
        points = (left, top), (right, bottom)
        return Figure(item.type, points, item, layer, item.fill, item.outline)
    if item.type == "polygon":
        points = geometry.true_corners(points)
    else:
        points = tuple(dict.fromkeys(geometry.box_corners(box)))
    if len(points) < 3:
        return Figure("line", points, item, layer, colour)
    return Figure("polygon", points, item, layer, item.fill, item.outline)


def figure_through(spots: Sequence[Spot]) -> Figure:
    """The point, line or polygon through these places."""
    coords = tuple(value for x, y in spots for value in (x, y))
    return figure_of(Item(0, "polygon", coords))


def tell_spot(spot: Sequence[float]) -> str:
    return f"({round(spot[0], 1):g}, {round(spot[1], 1):g})"


def with_article(noun: str) -> str:
    return f"an {noun}" if noun.lower().startswith(tuple("aeiou")) else f"a {noun}"
