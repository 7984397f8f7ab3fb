"""Arithmetic on points, straight edges and boxes, in pixels."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Generic, TypeVar

from autograder.model.scene import Box

Spot = tuple[float, float]
Edge = tuple[Spot, Spot]
T = TypeVar("T")

_CELL = 32  # pixels
_MOST_CELLS = 64


def box_around(spots: Sequence[Spot]) -> Box:
    xs, ys = zip(*spots, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def box_corners(box: Box) -> tuple[Spot, ...]:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def widen(box: Box, margin: float) -> Box:
    left, top, right, bottom = box
    return left - margin, top - margin, right + margin, bottom + margin


def box_contains(outer: Box, inner: Box) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and inner[2] <= outer[2]
        and inner[3] <= outer[3]
    )


def boxes_meet(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def largest_difference(one: Sequence[float], other: Sequence[float]) -> float:
    """How far apart two points or two boxes are, across or down, whichever is more."""
    return max(abs(mine - theirs) for mine, theirs in zip(one, other, strict=True))


def between(start: Spot, end: Spot, share: float) -> Spot:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def distance_to_edge(spot: Spot, edge: Edge) -> float:
    start, end = edge
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = ((spot[0] - start[0]) * dx + (spot[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    return math.dist(spot, between(start, end, max(0, min(share, 1))))


def is_straight(before: Spot, spot: Spot, after: Spot) -> bool:
    """Whether a path goes straight on at `spot`, allowing for rounding to whole pixels."""
    shorter = min(math.dist(before, spot), math.dist(spot, after))
    return distance_to_edge(spot, (before, after)) <= min(1, shorter / 20)


def true_corners(spots: Sequence[Spot]) -> tuple[Spot, ...]:
    """A polygon's points, without those that repeat or lie along a side."""
    first = spots.index(min(spots))  # the leftmost point is sure to be a corner
    kept: list[Spot] = []
    for spot in [*spots[first:], *spots[: first + 1]]:
        if len(kept) >= 2 and is_straight(kept[-2], kept[-1], spot):
            kept.pop()
        if not kept or spot != kept[-1]:
            kept.append(spot)
    corners = set(kept)
    # Begin where the student did, so that a message lists the corners in their order.
    start = kept.index(next(spot for spot in spots if spot in corners))
    ring = kept[:-1] or kept
    return tuple(ring[start:] + ring[:start])


def encloses(edges: Sequence[Edge], spot: Spot) -> bool:
    x, y = spot
    crossings = 0
    for (x1, y1), (x2, y2) in edges:
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            crossings += 1
    return crossings % 2 == 1


def edges_cross(one: Edge, other: Edge) -> bool:
    def side(edge: Edge, spot: Spot) -> float:
        (x1, y1), (x2, y2) = edge
        return (x2 - x1) * (spot[1] - y1) - (y2 - y1) * (spot[0] - x1)

    return (
        side(one, other[0]) * side(one, other[1]) < 0
        and side(other, one[0]) * side(other, one[1]) < 0
    )


def stretch_along(path: Edge, edge: Edge, slack: float) -> tuple[float, float] | None:
    """Where `edge` begins and ends, measured from the start of `path`, if it runs along that."""
    (x1, y1), (x2, y2) = path
    length = math.dist(*path) or 1
    dx, dy = (x2 - x1) / length, (y2 - y1) / length
    (begin, begin_aside), (end, end_aside) = sorted(
        ((x - x1) * dx + (y - y1) * dy, (y - y1) * dx - (x - x1) * dy) for x, y in edge
    )
    if abs(end_aside - begin_aside) >= end - begin:
        return None
    slope = (end_aside - begin_aside) / (end - begin)
    # Only the part beside the path need be close to it.
    for along in (0, length):
        nearest = max(begin, min(along, end))
        if abs(begin_aside + slope * (nearest - begin)) > slack:
            return None
    return begin, end


class Grid(Generic[T]):
    """Finds the things near a box without looking at every thing."""

    def __init__(self) -> None:
        self._things: list[tuple[Box, T]] = []
        self._cells: dict[tuple[int, int], list[int]] = defaultdict(list)
        self._large: list[int] = []

    def add(self, box: Box, thing: T) -> None:
        cells = _cells(box)
        if not cells:
            self._large.append(len(self._things))
        for cell in cells:
            self._cells[cell].append(len(self._things))
        self._things.append((box, thing))

    def near(self, box: Box) -> Iterator[T]:
        """The things whose boxes meet this one, in the order added."""
        things = self._things
        cells = _cells(box)
        if cells:
            numbers = set(self._large).union(*(self._cells.get(cell, ()) for cell in cells))
            things = [things[number] for number in sorted(numbers)]
        return (thing for its_box, thing in things if boxes_meet(its_box, box))


def _cells(box: Box) -> list[tuple[int, int]]:
    """The cells that a box meets, or none if they are too many to list."""
    left, top, right, bottom = (int(value // _CELL) for value in box)
    if (right - left + 1) * (bottom - top + 1) > _MOST_CELLS:
        return []
    return list(product(range(left, right + 1), range(top, bottom + 1)))
