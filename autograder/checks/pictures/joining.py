"""Finds what a picture's Lines make when they meet end to end: longer lines, and polygons."""

import math
from collections import defaultdict, deque
from dataclasses import replace

from autograder.checks.pictures import geometry
from autograder.checks.pictures.figures import Figure, figure_through
from autograder.checks.pictures.geometry import Spot
from autograder.checks.pictures.picture import Picture

# These keep a scribble quick. A shape whose place is given is found without this module.
_MOST_LINES = 400
_MOST_PATHS = 3000
_MEET = 2  # pixels between two ends that look joined


def whole_lines(picture: Picture) -> list[Figure]:
    """The picture's Lines, with those that go straight on from one another made into one."""
    pieces = picture.of_kind("line")
    if len(pieces) > _MOST_LINES:
        return pieces
    lines: list[Figure] = []
    for piece in pieces:
        for earlier in list(lines):
            longer = _join(earlier, piece)
            if longer:
                lines.remove(earlier)
                piece = longer
        lines.append(piece)
    return lines


def _join(one: Figure, other: Figure) -> Figure | None:
    if one.fill != other.fill or len(one.points) != 2 or len(other.points) != 2:
        return None
    for start, joint in (one.points, one.points[::-1]):
        for near, end in (other.points, other.points[::-1]):
            if math.dist(joint, near) <= _MEET and geometry.is_straight(start, joint, end):
                return replace(other, points=(start, end))
    return None


def polygons(picture: Picture) -> list[Figure]:
    """The picture's polygons, and those that its Lines close, alone or against another side."""
    found = {frozenset(figure.points): figure for figure in _closed_paths(picture)}
    drawn = picture.of_kind("polygon")
    for figure in drawn:
        if found and not picture.cover(figure):
            found.pop(frozenset(figure.points), None)
    return drawn + list(found.values())


def _closed_paths(picture: Picture) -> list[Figure]:
    neighbours = _neighbours(whole_lines(picture))
    paths = deque([start] for start in neighbours)  # shortest first
    closed: dict[frozenset[Spot], Figure] = {}
    for _ in range(_MOST_PATHS):
        if not paths:
            break
        path = paths.popleft()
        if len(path) >= 3 and path[0] < path[-1] and frozenset(path) not in closed:
            wanted = figure_through(path)
            # Most paths are open, and their last side alone shows that.
            if wanted.kind == "polygon" and picture.trace((path[-1], path[0]), _MEET):
                figure = picture.traced(wanted, _MEET)
                if figure:
                    closed[frozenset(path)] = figure
        if len(paths) < _MOST_PATHS:
            paths.extend([*path, spot] for spot in neighbours[path[-1]] if spot not in path)
    return list(closed.values())


def _neighbours(lines: list[Figure]) -> dict[Spot, list[Spot]]:
    """For each place where a line ends, the far ends of the lines there."""
    neighbours: dict[Spot, list[Spot]] = defaultdict(list)
    edges = [edge for line in lines for edge in line.edges]
    if len(edges) > _MOST_LINES:
        return neighbours
    for edge in edges:
        start, end = (
            next((known for known in neighbours if math.dist(known, spot) <= _MEET), spot)
            for spot in edge
        )
        if start != end and end not in neighbours[start]:
            neighbours[start].append(end)
            neighbours[end].append(start)
    return neighbours
