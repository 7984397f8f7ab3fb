"""Where pack, grid and place put widgets. Sizes follow Tk on Linux to within a few pixels."""

from typing import Any

from autograder.screen.tk import regions, tcl
from autograder.screen.tk.widget import Misc

Size = tuple[int, int]
Place = tuple[int, int, int, int]  # x, y, width, height


def wanted_size(widget: Misc) -> Size:
    packed, gridded = _managed(widget, "pack"), _managed(widget, "grid")
    if not widget._tk_propagates or not (packed or gridded):
        width, height = widget._tk_own_size()
        return max(width, 1), max(height, 1)
    if gridded:
        width, height = (sum(_tracks(gridded, axis).values()) for axis in (0, 1))
    else:
        width = height = 0
        for child in reversed(packed):
            across, down = _padded_size(child)
            if _is_vertical(child):
                width, height = max(width, across), height + down
            else:
                width, height = width + across, max(height, down)
    border = 2 * widget._tk_border()
    return width + border, height + border


def arrange(widget: Misc, place: Place) -> None:
    """Give a widget its place in its parent, and its children theirs in it."""
    old, widget._tk_box = widget._tk_box, place
    if old is None:
        widget._tk_notify("Map")
    if old != place:
        widget._tk_notify("Configure", x=place[0], y=place[1], width=place[2], height=place[3])
    if not widget._tk_managed:
        return
    border = widget._tk_border()
    inside = (border, border, place[2] - 2 * border, place[3] - 2 * border)
    _pack(_managed(widget, "pack"), inside)
    _grid(_managed(widget, "grid"), inside)
    for child in _managed(widget, "place"):
        _place(child, place[2], place[3])


def _managed(widget: Misc, manager: str) -> list[Misc]:
    return [child for child in widget._tk_managed if child._tk_manager == manager]


def _padding(child: Misc, name: str) -> Size:
    if name not in child._tk_placement:
        return 0, 0
    sides = [tcl.pixels(word) for word in tcl.split(tcl.text(child._tk_placement[name]))]
    return sides[0], sides[-1]


def _inner_size(child: Misc) -> Size:
    width, height = wanted_size(child)
    return width + sum(_padding(child, "ipadx")), height + sum(_padding(child, "ipady"))


def _padded_size(child: Misc) -> Size:
    width, height = _inner_size(child)
    return width + sum(_padding(child, "padx")), height + sum(_padding(child, "pady"))


def _is_vertical(child: Misc) -> bool:
    return child._tk_placement.get("side", "top") in ("top", "bottom")


def _fit(child: Misc, cell: Place, sticky: str) -> None:
    """Put a child in its cell, against the sides that `sticky` names."""
    spans = []
    for axis, (pad, low, high) in enumerate([("padx", "w", "e"), ("pady", "n", "s")]):
        before, after = _padding(child, pad)
        start, room = cell[axis] + before, cell[axis + 2] - before - after
        size = room if low in sticky and high in sticky else min(_inner_size(child)[axis], room)
        slack = 0 if low in sticky else room - size if high in sticky else (room - size) // 2
        spans.append((start + slack, max(size, 1)))
    arrange(child, (spans[0][0], spans[1][0], spans[0][1], spans[1][1]))


def _pack(children: list[Misc], inside: Place) -> None:
    cavity = list(inside)
    for at, child in enumerate(children):
        given, axis = child._tk_placement, int(_is_vertical(child))
        size = _padded_size(child)[axis]
        if tcl.boolean(given.get("expand", 0)):
            rest = [other for other in children[at:] if _is_vertical(other) == axis]
            spare = cavity[axis + 2] - sum(_padded_size(other)[axis] for other in rest)
            size += max(0, spare) // sum(
                tcl.boolean(o._tk_placement.get("expand", 0)) for o in rest
            )
        cell = cavity.copy()
        size = cell[axis + 2] = min(size, cavity[axis + 2])
        cavity[axis + 2] -= size
        if given.get("side") in ("bottom", "right"):
            cell[axis] += cavity[axis + 2]
        else:
            cavity[axis] += size
        sticky = {"x": "we", "y": "ns", "both": "nswe"}.get(given.get("fill", ""), "")
        sticky += given.get("anchor", "").replace("center", "")
        _fit(child, (cell[0], cell[1], cell[2], cell[3]), sticky)


def _span(child: Misc, axis: int) -> range:
    name = ("column", "row")[axis]
    first = tcl.integer(child._tk_placement.get(name, 0))
    return range(first, first + max(1, tcl.integer(child._tk_placement.get(name + "span", 1))))


def _tracks(children: list[Misc], axis: int) -> dict[int, int]:
    """The width of each column, or the height of each row."""
    sizes: dict[int, int] = {}
    for child in sorted(children, key=lambda child: len(_span(child, axis))):
        span = _span(child, axis)
        missing = max(0, _padded_size(child)[axis] - sum(sizes.get(at, 0) for at in span))
        for count, at in enumerate(span):
            sizes[at] = sizes.get(at, 0) + (missing + count) // len(span)
    return sizes


def _grid(children: list[Misc], inside: Place) -> None:
    tracks = [_tracks(children, axis) for axis in (0, 1)]
    for child in children:
        starts, sizes = [], []
        for axis in (0, 1):
            span, lengths = _span(child, axis), tracks[axis].items()
            starts.append(inside[axis] + sum(size for at, size in lengths if at < span.start))
            sizes.append(sum(size for at, size in lengths if at in span))
        sticky = tcl.text(child._tk_placement.get("sticky", "")).lower()
        _fit(child, (starts[0], starts[1], sizes[0], sizes[1]), sticky)


def _place(child: Misc, across: int, down: int) -> None:
    given: dict[str, Any] = child._tk_placement

    def amount(name: str, whole: int, usual: int) -> int:
        if name not in given and f"rel{name}" not in given:
            return usual
        share = tcl.real(given.get(f"rel{name}", 0))
        return tcl.nearest(tcl.distance(given.get(name, 0)) + whole * share)

    width, height = wanted_size(child)
    width, height = amount("width", across, width), amount("height", down, height)
    x, y = amount("x", across, 0), amount("y", down, 0)
    arrange(child, (*regions.corner(given.get("anchor", "nw"), x, y, width, height), width, height))
