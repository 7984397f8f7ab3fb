"""Draws windows as pixels, with Pillow."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import cycle, groupby, pairwise

from PIL import Image, ImageDraw

from autograder.model.scene import Item, Window
from autograder.report import fonts
from autograder.report.shapes import (
    XY,
    Bitmap,
    Oval,
    Path,
    Pen,
    Rectangle,
    Shape,
    Words,
    around,
    png_size,
    shapes_of,
)

LONGEST_SIDE = 2000  # a larger window is scaled down
_MOST_SMOOTHED = 2000  # items
_LAYER_BITS, _SMALLEST_LAYER = 14, 1000
_MOST_INK = 3e9  # pixels touched for one picture; past it the picture gets coarser
_MOST_LETTERS, _MOST_LETTER_INK, _MOST_DASHES, _MOST_UNPACKED = 100_000, 1e8, 200_000, 5e7
_Layers = dict[tuple[int, tuple[int, int]], tuple[list[Item], Image.Image]]


def encode(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


class Painter:
    """Paints one window again and again, keeping layers of the items that have not changed."""

    def __init__(self, longest_side: int = LONGEST_SIDE) -> None:
        self.longest_side = longest_side
        self.layers: _Layers = {}

    def paint(self, window: Window, pictures: dict[str, bytes]) -> Image.Image:
        items = list(window.items.values())
        scale = min(1, self.longest_side / max(window.width, window.height, 1))
        size = _scaled(window, scale)
        # Drawing larger and then shrinking is what smooths the edges.
        fine = scale * (3 if size[0] * size[1] < 1e6 and len(items) <= _MOST_SMOOTHED else 1)
        fine = min(fine, math.sqrt(_MOST_INK / max(1, _ink(items, window))))
        image = Image.new("RGB", _scaled(window, fine), window.background)
        canvas = _Canvas(image, fine, pictures)
        kept: _Layers = {}
        for _, group in groupby(items, lambda item: item.id >> _LAYER_BITS):
            run = list(group)
            if len(run) < _SMALLEST_LAYER or len(items) <= _MOST_SMOOTHED or pictures:
                canvas.draw_all(run)
                continue
            key = run[0].id, image.size
            painted, layer = self.layers.get(key) or ([], None)
            if layer is None or run[: len(painted)] != painted:
                painted, layer = [], Image.new("RGBA", image.size)
            _Canvas(layer, fine, pictures).draw_all(run[len(painted) :])
            image.paste(layer, mask=layer)
            if len(kept) * image.width * image.height < 2e7:
                kept[key] = run, layer
        self.layers = kept
        if image.size == (size[0] * 3, size[1] * 3):
            return image.reduce(3)
        return image.resize(size, Image.Resampling.BOX)


def _scaled(window: Window, scale: float) -> tuple[int, int]:
    return max(1, round(window.width * scale)), max(1, round(window.height * scale))


def _ink(items: list[Item], window: Window) -> float:
    """An estimate, from a sample, of how many pixels drawing these will touch."""
    stride = len(items) // 500 + 1
    total = 0.0
    for item in items[::stride]:
        left, top, right, bottom = item.box
        wide = min(right - left + abs(item.width) + abs(item.size[0]), window.width)
        high = min(bottom - top + abs(item.width) + abs(item.size[1]), window.height)
        total += wide * high * (1 + min(len(item.coords), 8000) / 16)
    return total * stride


class _Canvas:
    def __init__(self, image: Image.Image, scale: float, pictures: dict[str, bytes]) -> None:
        self.image, self.scale, self.pictures = image, scale, pictures
        self.draw = ImageDraw.Draw(image)
        self.sprites: dict[str, Image.Image | None] = {}
        # What is left to spend on the things that are slow to draw.
        self.letters, self.letter_ink = _MOST_LETTERS, _MOST_LETTER_INK
        self.dashes, self.unpacked = _MOST_DASHES, _MOST_UNPACKED

    def draw_all(self, items: list[Item]) -> None:
        width, height = self.image.size
        for item in items:
            at = item.coords
            plotted = item.type == "line" and len(at) == 4 and at[2:] == (at[0] + 1, at[1])
            if plotted and self.scale == 1 and item.width == 1 and item.arrow == "none":
                if item.fill and not item.hidden and -1 < at[0] < width and -1 < at[1] < height:
                    self.draw.point((math.floor(at[0] + 0.5), math.floor(at[1] + 0.5)), item.fill)
                continue
            for shape in shapes_of(item):
                self._shape(shape)

    def _shape(self, shape: Shape) -> None:
        if isinstance(shape, Words):
            self._words(shape)
        elif isinstance(shape, Bitmap):
            self._bitmap(shape)
        elif isinstance(shape, Path):
            self._path(shape)
        else:
            self._boxed(shape)

    def _boxed(self, shape: Rectangle | Oval) -> None:
        left, top, right, bottom = shape.box
        pen, oval = shape.pen, isinstance(shape, Oval)
        # Pillow walks the whole of an oval or an edge, even where it lies outside the picture.
        if (pen and pen.dash) or max(right - left, bottom - top) * self.scale > 8000:
            corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
            self._path(Path(around(shape.box) if oval else corners, shape.fill, pen))
            return
        grow = pen.width / 2 if pen else 0
        x1, y1 = round((left - grow) * self.scale), round((top - grow) * self.scale)
        x2, y2 = round((right + grow) * self.scale) - 1, round((bottom + grow) * self.scale) - 1
        box = x1, y1, max(x1, x2), max(y1, y2)
        paint = self.draw.ellipse if oval else self.draw.rectangle
        if pen is None:
            if shape.fill:
                paint(box, shape.fill)
        elif pen.width >= min(right - left, bottom - top):
            paint(box, pen.colour)
        else:
            paint(box, shape.fill, pen.colour, max(1, round(pen.width * self.scale)))

    def _path(self, path: Path) -> None:
        # Pillow rounds down, and counts both ends of a span.
        points = [(x * self.scale - 0.01, y * self.scale - 0.01) for x, y in path.points]
        if path.fill and len(points) > 2:
            self.draw.polygon(points, path.fill)
        if pen := path.pen:
            points += points[:1] * path.closed
            length = sum(math.dist(*side) for side in pairwise(points)) / self.scale
            if pen.dash and length / min(pen.dash) < self.dashes:
                self.dashes -= int(length / min(pen.dash))
                for dash in _dashes(points, [step * self.scale for step in pen.dash]):
                    self._stroke(dash, pen, False)
            else:
                self._stroke(points, pen, path.closed)

    def _stroke(self, points: Sequence[XY], pen: Pen, closed: bool) -> None:
        half = max(0, pen.width * self.scale - 1) / 2
        for (x1, y1), (x2, y2) in pairwise(points):
            if length := math.hypot(x2 - x1, y2 - y1):
                dx, dy = (x2 - x1) / length, (y2 - y1) / length
                x1, y1, x2, y2 = x1 + dx / 2, y1 + dy / 2, x2 - dx / 2, y2 - dy / 2
                dx, dy = dx * half, dy * half
                side = [(x1 - dy, y1 + dx), (x2 - dy, y2 + dx), (x2 + dy, y2 - dx)]
                self.draw.polygon([*side, (x1 + dy, y1 - dx)], pen.colour)
        for x, y in points[1:] if closed else points[1:-1]:
            self.draw.ellipse((x - half, y - half, x + half, y + half), pen.colour)

    def _words(self, words: Words) -> None:
        face = words.face._replace(pixels=max(1, words.face.pixels * self.scale))
        x, y = words.at[0] * self.scale, words.at[1] * self.scale
        if not -face.pixels < y < self.image.height + face.pixels or self.letters < 0:
            return
        self.letters -= len(words.text)
        font = fonts.load(face)
        x -= font.getlength(words.text) * {"start": 0, "middle": 0.5, "end": 1}[words.align]
        # In pieces, since Pillow would set aside memory for all of a line that is mostly unseen.
        step = max(1, int(4000 / face.pixels))
        for piece in [words.text[at : at + step] for at in range(0, len(words.text), step)]:
            width = font.getlength(piece)
            if -width - face.pixels < x < self.image.width and self.letter_ink > 0:
                self.letter_ink -= width * face.pixels
                self.draw.text((x, y), piece, words.colour, font, anchor="ls")
            x += width

    def _bitmap(self, bitmap: Bitmap) -> None:
        if bitmap.key not in self.sprites:
            self.sprites[bitmap.key] = self._unpack(self.pictures.get(bitmap.key, b""))
        if (sprite := self.sprites[bitmap.key]) is None:
            return
        x, y, scale = bitmap.box[0], bitmap.box[1], self.scale
        left, top = max(0, -x), max(0, -y)
        right = min(sprite.width, math.ceil(self.image.width / scale - x))
        bottom = min(sprite.height, math.ceil(self.image.height / scale - y))
        size = round((right - left) * scale), round((bottom - top) * scale)
        if min(size) > 0:
            seen = sprite.resize(size, Image.Resampling.NEAREST, (left, top, right, bottom))
            self.image.paste(seen, (round((x + left) * scale), round((y + top) * scale)), seen)

    def _unpack(self, png: bytes) -> Image.Image | None:
        size = png_size(png)
        if size is None or size[0] * size[1] > self.unpacked:
            return None
        self.unpacked -= size[0] * size[1]
        try:
            image = Image.open(io.BytesIO(png), formats=["PNG"])
            return image.convert("RGBA") if image.size == size else None
        except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
            return None


def _dashes(points: Sequence[XY], pattern: list[float]) -> Iterator[list[XY]]:
    lengths = cycle(pattern)
    left, inked = next(lengths), True
    dash = [points[0]]
    for start, end in pairwise(points):
        while (distance := math.dist(start, end)) > left:
            share = left / distance
            start = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
            if inked:
                yield [*dash, start]
            left, inked, dash = next(lengths), not inked, [start]
        left -= distance
        dash.append(end)
    if inked:
        yield dash
