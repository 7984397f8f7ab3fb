"""How Tk draws each kind of item, as a few plain shapes that SVG and Pillow both can draw.

Coordinates here name the corners of pixels, and are all of a size that is safe to draw.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from autograder.model.scene import Box, Item
from autograder.report.fonts import Face, face_of, measure
from autograder.report.text import safe
from autograder.report.timeline import spread

XY = tuple[float, float]
FARTHEST, WIDEST = 100_000, 2000  # pixels
MOST_POINTS, MOST_CHARACTERS, MOST_PICTURE_PIXELS = 4000, 4000, 4096 * 4096
_ARROW = (8, 10, 3)  # Tk's default arrowshape


class Pen(Struct, frozen=True, gc=False):
    colour: str
    width: int = 1
    dash: tuple[int, ...] = ()


class Rectangle(Struct, gc=False):
    box: Box
    fill: str | None
    pen: Pen | None = None


class Oval(Struct, gc=False):
    box: Box
    fill: str | None
    pen: Pen | None


class Path(Struct, gc=False):
    points: Sequence[XY]
    fill: str | None
    pen: Pen | None
    closed: bool = True


class Words(Struct, gc=False):
    """One line of text. `at` is on its baseline."""

    at: XY
    text: str
    face: Face
    colour: str
    align: Literal["start", "middle", "end"]


class Bitmap(Struct, gc=False):
    box: Box
    key: str


Shape = Rectangle | Oval | Path | Words | Bitmap


def shapes_of(item: Item) -> list[Shape]:
    if item.hidden:
        return []
    kind = item.type
    if kind == "text":
        return list(_text(item)) if item.fill else []
    if kind == "image":
        return [Bitmap(_placed(item, *item.size), item.image)]
    if kind == "window":
        return _widget(item)
    colour = item.fill if kind == "line" else item.outline
    width = max(1, pixel(min(item.width, WIDEST)))
    dash = tuple([min(max(1, length), 255) for length in item.dash[:16]])
    pen = Pen(colour, width, dash) if colour else None
    # An edge of odd width runs through the middles of pixels.
    nudge = 0.5 if pen and width % 2 else 0
    if kind == "line":
        return _line(item, pen, nudge) if pen else []
    if kind == "polygon":
        corners = [(x + nudge, y + nudge) for x, y in _points(item)]
        return [Path(_curve(corners, True) if item.smooth else corners, item.fill, pen)]
    x1, y1, x2, y2 = map(pixel, item.coords[:4])
    left, top = min(x1, x2) + nudge, min(y1, y2) + nudge
    box = left, top, left + (abs(x2 - x1) or 1), top + (abs(y2 - y1) or 1)
    if kind == "arc":
        return [_arc(item, box, pen)]
    return [Oval(box, item.fill, pen) if kind == "oval" else Rectangle(box, item.fill, pen)]


def pixel(value: float) -> int:
    if -FARTHEST < value < FARTHEST:
        return math.floor(value + 0.5)
    return FARTHEST if value > 0 else -FARTHEST


def png_size(png: bytes) -> tuple[int, int] | None:
    """The size that a PNG file claims; None if it is not one, or too large to unpack."""
    width, height = int.from_bytes(png[16:20], "big"), int.from_bytes(png[20:24], "big")
    sound = png.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    return (width, height) if sound and 0 < width * height <= MOST_PICTURE_PIXELS else None


def around(box: Box, start: float = 0, extent: float = 360) -> list[XY]:
    """Points along an oval, between angles that go anticlockwise from three o'clock."""
    across, down = (box[2] - box[0]) / 2, (box[3] - box[1]) / 2
    count = 4 + int(abs(extent) / 45 * math.sqrt(max(across, down)))
    angles = [math.radians(start + extent * at / count) for at in range(count + 1)]
    return [
        (box[0] + across * (1 + math.cos(angle)), box[1] + down * (1 - math.sin(angle)))
        for angle in angles
    ]


def _points(item: Item) -> list[XY]:
    pairs = list(zip(item.coords[::2], item.coords[1::2], strict=True))
    return [(pixel(x), pixel(y)) for x, y in spread(pairs, MOST_POINTS)]


def _line(item: Item, pen: Pen, nudge: float) -> list[Shape]:
    points = _points(item)
    level, upright = len({y for _, y in points}) == 1, len({x for x, _ in points}) == 1
    points = [(x + nudge * (not level), y + nudge * (not upright)) for x, y in points]
    heads: list[Shape] = []
    for end, before, name in ((0, 1, "first"), (-1, -2, "last")):
        if item.arrow in (name, "both"):
            head, points[end] = _arrowhead(points[end], points[before], pen.width)
            heads.append(Path(head, pen.colour, None))
    if item.smooth:
        points = _curve(points, len(points) > 3 and points[0] == points[-1])
    return [Path(points, None, pen, closed=False), *heads]


def _arrowhead(tip: XY, source: XY, width: float) -> tuple[list[XY], XY]:
    """The head's outline, and where the shaft must stop to stay inside it."""
    neck, length, flare = _ARROW[0], _ARROW[1], _ARROW[2] + width / 2
    share = width / 2 / flare
    back = complex(source[0] - tip[0], source[1] - tip[1])
    back /= abs(back) or 1
    join = complex(neck + (length - neck) * share, width / 2)
    shaft = share * length + neck * (1 - share) / 2
    outline = [0j, complex(length, flare), join, join.conjugate(), complex(length, -flare), shaft]
    turned = [(tip[0] + (at * back).real, tip[1] + (at * back).imag) for at in outline]
    return turned[:-1], turned[-1]


def _curve(points: list[XY], closed: bool) -> list[XY]:
    """Tk's smoothing: a parabola round each point, between the middles of its two sides."""
    if len(points) < 3:
        return points
    knots = [complex(*point) for point in points]
    if closed:
        knots = knots[:-1] if knots[0] == knots[-1] else knots
        knots = [knots[-1], *knots, knots[0]]
    ends = [(a + b) / 2 for a, b in pairwise(knots)]
    if not closed:
        ends[0], ends[-1] = knots[0], knots[-1]
    steps = max(1, min(12, MOST_POINTS // len(knots)))
    curve = [ends[0]] + [
        (1 - t) ** 2 * start + 2 * t * (1 - t) * knot + t**2 * end
        for (start, end), knot in zip(pairwise(ends), knots[1:-1], strict=True)
        for t in [(at + 1) / steps for at in range(steps)]
    ]
    return [(at.real, at.imag) for at in curve]


def _arc(item: Item, box: Box, pen: Pen | None) -> Path:
    extent = item.extent if abs(item.extent) <= 360 else math.fmod(item.extent, 360)
    rim = around(box, item.start % 360, extent)
    if item.style == "arc":
        return Path(rim, None, pen, closed=False)
    if item.style == "pieslice":
        rim.append(((box[0] + box[2]) / 2, (box[1] + box[3]) / 2))
    return Path(rim, item.fill, pen)


def _anchor_shares(item: Item) -> XY:
    """How far across and down the item its anchor is."""
    sides = "" if item.anchor == "center" else item.anchor
    return (1 + ("e" in sides) - ("w" in sides)) / 2, (1 + ("s" in sides) - ("n" in sides)) / 2


def _placed(item: Item, width: float, height: float) -> Box:
    across, down = _anchor_shares(item)
    width, height = max(0, pixel(width)), max(0, pixel(height))
    left = pixel(item.coords[0]) - int(width * across)
    top = pixel(item.coords[1]) - int(height * down)
    return left, top, left + width, top + height


def _heights(face: Face) -> tuple[int, int]:
    """From the top of a line to its baseline, and to the top of the next."""
    ascent = math.ceil(face.pixels * face.family.ascent)
    return ascent, ascent + math.ceil(face.pixels * face.family.descent)


def _lines(item: Item) -> list[str]:
    return safe(item.text[:MOST_CHARACTERS]).expandtabs().split("\n")


def _text(item: Item) -> Iterator[Words]:
    face, lines = face_of(item.font), _lines(item)
    if item.wrap > 0:
        lines = [part for line in lines for part in _wrapped(line, face, item.wrap)]
    ascent, spacing = _heights(face)
    x, top, _, _ = _placed(item, 0, spacing * len(lines))
    share, _ = _anchor_shares(item)
    justified = {"left": 0, "center": 0.5, "right": 1}[item.justify]
    if len(lines) > 1 and justified != share:
        x += round((justified - share) * max(measure(line, face) for line in lines))
        share = justified
    for row, line in enumerate(lines):
        if line.strip():
            at = x, top + ascent + row * spacing
            align = ("start", "middle", "end")[int(share * 2)]
            yield Words(at, line, face, item.fill or "#000000", align)  # type: ignore[arg-type]


def _wrapped(line: str, face: Face, room: float) -> Iterator[str]:
    """Break between words, or inside one that is longer than a line."""
    row, used = "", 0.0
    for word in re.findall(r"[^ ]+ *| +", line):
        if row and used + measure(word.rstrip(" "), face) > room:
            yield row.rstrip(" ")
            row, used = "", 0
        for letter in word:
            width = measure(letter, face)
            if row and letter != " " and used + width > room:
                yield row
                row, used = "", 0
            row, used = row + letter, used + width
    yield row


def _widget(item: Item) -> list[Shape]:
    left, top, right, bottom = box = _placed(item, *item.size)
    face, lines = face_of(item.font), _lines(item)
    ascent, spacing = _heights(face)
    shapes: list[Shape] = [Rectangle(box, item.fill or "#d9d9d9")]
    if item.widget in ("entry", "button") and min(right - left, bottom - top) > 4:
        shapes.append(Rectangle((left + 0.5, top + 0.5, right - 0.5, bottom - 0.5), None, _RING))
        corners = [(left + 1.5, bottom - 1.5), (left + 1.5, top + 1.5), (right - 1.5, top + 1.5)]
        shaded = corners[0], (right - 1.5, bottom - 1.5), corners[2]
        upper, lower = (_SHADE, _LIGHT) if item.widget == "entry" else (_LIGHT, _SHADE)
        shapes += [Path(corners, None, upper, False), Path(shaded, None, lower, False)]
    colour = item.outline or "#000000"
    if item.widget == "entry":
        at = left + 3, (top + bottom - spacing) // 2 + ascent
        return [
            *shapes,
            Words(at, _fitted(lines[0], face, right - left - 4), face, colour, "start"),
        ]
    first = (top + bottom - spacing * len(lines)) // 2 + ascent
    return shapes + [
        Words(((left + right) / 2, first + row * spacing), line, face, colour, "middle")
        for row, line in enumerate(lines)
    ]


_RING, _SHADE, _LIGHT = Pen("#d9d9d9"), Pen("#555555"), Pen("#e6e6e6")


def _fitted(text: str, face: Face, room: float) -> str:
    """As much of the text as a text box shows."""
    if len(text) * face.pixels * 0.6 <= room:
        return text
    return next(_wrapped(text.replace(" ", "\xa0"), face, room))
