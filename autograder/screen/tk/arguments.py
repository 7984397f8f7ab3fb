"""Reads the coordinates and options of a canvas call. Plain numbers and text take a short cut."""

import math
from typing import Any

from autograder.model.scene import ItemType
from autograder.screen.journal import printable
from autograder.screen.tk import tcl
from autograder.screen.tk.tcl import FARTHEST, TclError

NUMBERS = frozenset((int, float))
_TEXT = frozenset((str,))
_BOXED = ("rectangle", "oval", "arc")
# Shared, because four floats of its own would be a fifth of the memory of each plotted pixel.
_WHOLE = {number: float(number) for number in range(2048)}


def distances(values: Any) -> tuple[float, ...]:
    try:
        kinds = set(map(type, values))
        if kinds <= NUMBERS and math.hypot(*values) < FARTHEST:
            if int not in kinds and 0 not in values:  # -0.0 is to become 0.0
                return tuple(values)
            return tuple(map(_WHOLE.get, values, map(float, values)))
    except OverflowError:
        pass
    return tuple(map(tcl.distance, values))


def coordinates(kind: ItemType, values: Any) -> tuple[float, ...]:
    if is_list := len(values) == 1:
        values = tcl.split(tcl.text(values[0]))
    count, expected = len(values), ""
    if kind in _BOXED:
        expected = "0 or 4" if count != 4 else ""
    elif kind in ("line", "polygon"):
        too_few = count < (4 if kind == "line" else 2)
        expected = "an even number" if count % 2 else "at least 4" if too_few else ""
    elif count != 2:
        expected = "2" if is_list else "0 or 2"
    if expected:
        raise TclError(f"wrong # coordinates: expected {expected}, got {count}")
    coords = distances(values)
    if kind in _BOXED and (coords[0] > coords[2] or coords[1] > coords[3]):
        x1, y1, x2, y2 = coords
        return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
    return coords


def item_options(given: dict[str, Any]) -> tuple[tuple[str, ...], tuple[str, ...] | None]:
    """Options as names and texts in turn, and apart from them the tags, if any are given."""
    settings: list[str] = []
    tags = None
    for name, value in given.items():
        if value is None:
            continue
        if name == "tags" or name == "tag":
            is_plain = type(value) is tuple and _TEXT.issuperset(map(type, value))
            tags = value if is_plain else tuple(tcl.split(tcl.option_text(value)))
            if not "".join(tags).isascii():
                tags = tuple(map(printable, tags))
        else:
            settings += (name, value if type(value) is str else tcl.option_text(value))
    return tuple(settings), tags
