"""Tells roughly which items of a window can be seen: those inside it that nothing covers."""

from collections.abc import Iterator
from itertools import pairwise

from autograder.model.scene import Box, Item, Window
from autograder.report.timeline import spread

_MOST_ITEMS, _MOST_COVERS = 300, 8
_COVER_SHARE = 0.1  # of the window's area; smaller shapes hide too little to matter


def visible_items(window: Window) -> Iterator[tuple[Item, Box]]:
    """Each with its box, from the top down. Of a crowd, only a sample."""
    covers: list[tuple[Item, Box]] = []
    width, height = window.width, window.height
    for item in reversed(spread(list(window.items.values()), _MOST_ITEMS)):
        left, top, right, bottom = box = _box(item)
        if item.hidden or right < 0 or bottom < 0 or left > width or top > height:
            continue
        inside = max(left, 0), max(top, 0), min(right, width), min(bottom, height)
        if any(_covers(cover, around, inside) for cover, around in covers):
            continue
        yield item, box
        is_solid = item.image or (item.fill and item.type in ("rectangle", "oval", "polygon"))
        is_large = (right - left) * (bottom - top) > _COVER_SHARE * width * height
        if is_solid and is_large and len(covers) < _MOST_COVERS:
            covers.append((item, box))


def _box(item: Item) -> Box:
    if item.type == "image" and item.anchor == "center":
        (x, y), (width, height) = item.center, item.size
        return x - width / 2, y - height / 2, x + width / 2, y + height / 2
    return item.box


def _covers(cover: Item, around: Box, box: Box) -> bool:
    left, top, right, bottom = around
    if box[0] < left or box[1] < top or box[2] > right or box[3] > bottom:
        return False
    corners = [(x, y) for x in box[::2] for y in box[1::2]]
    if cover.type == "oval":
        across, down = (right - left) / 2, (bottom - top) / 2
        return all(
            ((x - left) / across - 1) ** 2 + ((y - top) / down - 1) ** 2 <= 1 for x, y in corners
        )
    if cover.type == "polygon":
        return all(_is_within(cover, x, y) for x, y in corners)
    return True


def _is_within(polygon: Item, x: float, y: float) -> bool:
    """A line from the point to the right crosses an odd number of sides."""
    points = list(zip(polygon.coords[::2], polygon.coords[1::2], strict=True))
    crossings = sum(
        x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (x1, y1), (x2, y2) in pairwise([*points, points[0]])
        if (y1 > y) != (y2 > y)
    )
    return crossings % 2 == 1
