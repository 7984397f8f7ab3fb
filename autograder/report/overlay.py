"""Draws a check's marks over a picture, so that they show on any background."""

from collections.abc import Iterable
from html import escape
from itertools import islice

from autograder.model.result import Mark
from autograder.model.scene import Box
from autograder.report.text import safe

MOST_MARKS = 40
_COLOURS = {"expected": "#0b63ce", "wrong": "#d1242f"}


def markup(marks: Iterable[Mark], width: int, height: int) -> str:
    """SVG elements for a window of this size. A mark outside it is drawn at its edge."""
    unit = max(1.0, width / 460, height / 520)  # large windows are shown scaled down
    outlines, labels = [], []
    taken: list[Box] = []
    for mark in islice(marks, MOST_MARKS):
        x1, y1, x2, y2 = (
            min(max(value, 2 * unit), side - 2 * unit)
            for value, side in zip(mark.coords, (width, height) * 2, strict=True)
        )
        left, top, right, bottom = min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
        if mark.shape == "line":
            path = f"M{x1:g} {y1:g}L{x2:g} {y2:g}"
        else:
            pad = unit * (2 if min(right - left, bottom - top) > 8 * unit else 7)
            left, top, right, bottom = left - pad, top - pad, right + pad, bottom + pad
            path = f"M{left:g} {top:g}H{right:g}V{bottom:g}H{left:g}z"
        colour = _COLOURS[mark.role]
        dash = f' stroke-dasharray="{7 * unit:g} {4 * unit:g}"' * (mark.role == "expected")
        outlines.append(
            f'<path d="{path}" stroke="#fff" stroke-opacity=".8" stroke-width="{5 * unit:g}"/>'
            f'<path class="{mark.role}" d="{path}" stroke="{colour}" '
            f'stroke-width="{2.5 * unit:g}"{dash}/>'
        )
        if label := " ".join(safe(mark.label[:80]).split()):
            size = min((len(label) * 7.2 + 12) * unit, width), 20 * unit
            x, y, x_end, _ = box = _free_place((left, top, bottom), size, (width, height), taken)
            taken.append(box)
            labels.append(
                f'<rect x="{x:g}" y="{y:g}" width="{size[0]:g}" height="{size[1]:g}" '
                f'rx="{4 * unit:g}" fill="{colour}"/><text x="{(x + x_end) / 2:g}" '
                f'y="{y + 14.5 * unit:g}" fill="#fff">{escape(label)}</text>'
            )
    if not outlines:
        return ""
    return (
        f'<g class="marks" fill="none" font-family="Arial,sans-serif" font-weight="bold" '
        f'font-size="{13 * unit:g}" text-anchor="middle">{"".join(outlines + labels)}</g>'
    )


def _free_place(
    mark: tuple[float, float, float],
    size: tuple[float, float],
    window: tuple[int, int],
    taken: list[Box],
) -> Box:
    """Above the mark or else below it, inside the window and clear of the other labels."""
    (left, top, bottom), (wide, high) = mark, size
    x = max(0, min(left, window[0] - wide))
    rows = [y for n in range(6) for y in (top - (n + 1.2) * high, bottom + (n + 0.2) * high)]
    places = [(x, y, x + wide, y + high) for y in rows if 0 <= y <= window[1] - high]
    for place in places:
        if not any(
            place[0] < other[2] and other[0] < place[2] and abs(place[1] - other[1]) < high * 0.99
            for other in taken
        ):
            return place
    return x, max(0, top), x + wide, max(0, top) + high
