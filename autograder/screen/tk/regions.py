"""Where an item lies: its bounding box, and how far it is from a point or an area.

Smoothed lines count as their corners, and text as wide as the font tables make it.
"""

import math
from itertools import pairwise

from autograder.model.scene import Box, Item
from autograder.screen.tk import fonts
from autograder.screen.tk.tcl import nearest

Point = tuple[float, float]
IntBox = tuple[int, int, int, int]


def corner(anchor: str, x: int, y: int, width: int, height: int) -> tuple[int, int]:
    """The top left of a box whose anchor is at (x, y)."""
    sides = "" if anchor == "center" else anchor
    left = x if "w" in sides else x - width if "e" in sides else x - width // 2
    top = y if "n" in sides else y - height if "s" in sides else y - height // 2
    return left, top


def bbox(item: Item) -> IntBox:
    left, top, right, bottom = item.box
    if item.type in ("text", "image", "window"):
        width, height, cursor = int(item.size[0]), int(item.size[1]), 0
        if item.type == "text" and item.font:
            (width, height), cursor = fonts.text_size(item.font, item.text, item.wrap), 1
        x, y = corner(item.anchor, nearest(left), nearest(top), width, height)
        return x - cursor, y, x + width + cursor, y + height
    if item.type in ("rectangle", "oval"):
        edge = int((item.width + 1) / 2) if item.outline and item.width else 0
        right, bottom = max(right, left + 1), max(bottom, top + 1)
        return (
            nearest(left) - edge,
            nearest(top) - edge,
            nearest(right) + edge,
            nearest(bottom) + edge,
        )
    if item.type == "line":
        edge = int(max(item.width, 1) + 0.5) + 1
    else:
        edge = 1 + (int((item.width + 1.5) / 2) if item.outline else 0)
    first, *others = _outline(item)
    xs = [int(first[0])] + [int(x + 0.5) for x, _ in others]
    ys = [int(first[1])] + [int(y + 0.5) for _, y in others]
    return min(xs) - edge, min(ys) - edge, max(xs) + edge, max(ys) + edge


def _outline(item: Item) -> list[Point]:
    """The item's edge, as a path."""
    if item.type in ("line", "polygon"):
        points = list(zip(item.coords[::2], item.coords[1::2], strict=True))
        return points if item.type == "line" else [*points, points[0]]
    if item.type not in ("oval", "arc"):
        return _around(item.box if item.type == "rectangle" else bbox(item))
    left, top, right, bottom = item.box
    (x, y), across, down = item.center, (right - left) / 2, (bottom - top) / 2
    start, extent = (item.start, item.extent) if item.type == "arc" else (0, 360)
    angles = [math.radians(start + extent * part / 72) for part in range(73)]
    points = [(x + across * math.cos(angle), y - down * math.sin(angle)) for angle in angles]
    if item.type == "oval" or item.style == "arc":
        return points
    return points + [(x, y)] * (item.style == "pieslice") + points[:1]


def _around(box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def _is_solid(item: Item) -> bool:
    if item.type in ("rectangle", "oval", "arc"):
        return item.style != "arc" and bool(item.fill or not item.outline)
    return item.type != "line"


def _half_width(item: Item) -> float:
    is_stroked = item.type == "line" or (item.outline and item.type != "window")
    return item.width / 2 if is_stroked else 0


def _contains(path: list[Point], x: float, y: float) -> bool:
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise(path)
    )
    return crossings % 2 == 1


def _to_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1)
    along = max(0.0, min(along, 1.0))
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))


def distance(item: Item, x: float, y: float) -> float:
    path = _outline(item)
    if _is_solid(item) and _contains(path, x, y):
        return 0
    gap = min(_to_segment((x, y), start, end) for start, end in pairwise(path))
    return max(0, gap - _half_width(item))


def _crosses(start: Point, end: Point, area: Box) -> bool:
    enters, leaves = 0.0, 1.0
    for axis in (0, 1):
        low, high, step = (
            area[axis] - start[axis],
            area[axis + 2] - start[axis],
            end[axis] - start[axis],
        )
        if step:
            near, far = sorted((low / step, high / step))
            enters, leaves = max(enters, near), min(leaves, far)
        elif not low < 0 < high:
            return False
    return enters < leaves


def is_near(item: Item, area: Box) -> bool:
    """A quick test that spares most items the exact one."""
    left, top, right, bottom = bbox(item) if len(item.coords) == 2 else item.box
    gap = max(left - area[2], area[0] - right, top - area[3], area[1] - bottom)
    return gap <= item.width + 1


def overlaps(item: Item, area: Box) -> bool:
    edge, path = _half_width(item), _outline(item)
    wider = (area[0] - edge, area[1] - edge, area[2] + edge, area[3] + edge)
    return any(_crosses(start, end, wider) for start, end in pairwise(path)) or (
        _is_solid(item) and _contains(path, (area[0] + area[2]) / 2, (area[1] + area[3]) / 2)
    )


def is_inside(item: Item, area: Box) -> bool:
    edge, (left, top, right, bottom) = _half_width(item), area
    return all(
        left + edge <= x <= right - edge and top + edge <= y <= bottom - edge
        for x, y in _outline(item)
    )
