"""Draws windows as pixels, with Pillow.

Work is counted, in units of roughly a microsecond, rather than timed. That bounds what any
drawing can cost, and still gives the same picture on a busy machine.
"""

import io
import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise

from PIL import Image, ImageDraw

from autograder.model.scene import Font, Item, Window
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
UNFINISHED = "Too much to draw: this is only a part."
_MOST_SMOOTHED = 2000  # items
_LAYER_BITS, _SMALLEST_LAYER = 14, 1000
_Layers = dict[tuple[int, tuple[int, int]], tuple[list[Item], Image.Image]]


def encode(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


class Painter:
    """Paints a window again and again, keeping layers of the items that have not changed."""

    def __init__(self, effort: float, longest_side: int = LONGEST_SIDE) -> None:
        self.effort = effort  # the work allowed for one picture
        self.longest_side = longest_side
        self.spent = 0.0  # on all pictures
        self.layers: _Layers = {}
        self.pictures: dict[str, bytes] = {}

    def paint(self, window: Window, pictures: dict[str, bytes]) -> Image.Image:
        if pictures != self.pictures:
            self.layers, self.pictures = {}, dict(pictures)
        items = list(window.items.values())
        scale = min(1, self.longest_side / max(window.width, window.height, 1))
        size = _scaled(window, scale)
        # Drawing larger and then shrinking is what smooths the edges.
        finer = 3 if size[0] * size[1] < 1e6 and len(items) <= _MOST_SMOOTHED else 1
        image = Image.new("RGB", (size[0] * finer, size[1] * finer), window.background)
        canvas = _Canvas(scale * finer, pictures, self.effort)
        if len(items) <= _MOST_SMOOTHED:
            canvas.draw_on(image, items)
        else:
            self._in_layers(canvas, image, items)
        self.spent += self.effort - canvas.left + len(items) + image.width * image.height / 300
        image = image.reduce(finer)
        if canvas.left < 0:
            draw = ImageDraw.Draw(image)
            draw.rectangle((0, 0, image.width, 17), "#fff1c7")
            draw.text((4, 2), UNFINISHED, "#000000", fonts.load(fonts.face_of(Font(size=9))))
        return image

    def _in_layers(self, canvas: "_Canvas", image: Image.Image, items: list[Item]) -> None:
        kept: _Layers = {}
        for run in _runs(items):
            if len(run) < _SMALLEST_LAYER or len(kept) * image.width * image.height > 2e7:
                canvas.draw_on(image, run)
                continue
            key = run[0].id, image.size
            painted, layer = self.layers.get(key) or ([], None)
            if layer is None or run[: len(painted)] != painted:
                painted, layer = [], Image.new("RGBA", image.size)
            done = len(painted) + canvas.draw_on(layer, run[len(painted) :])
            image.paste(layer, mask=layer)
            kept[key] = run[:done], layer
        self.layers = kept


def _runs(items: list[Item]) -> Iterator[list[Item]]:
    """Cut by id, so that one deletion spoils one layer. Ids out of order only move the cuts."""
    start = 0
    while start < len(items):
        following = (items[start].id >> _LAYER_BITS) + 1 << _LAYER_BITS
        end = bisect_left(items, following, start + 1, key=lambda item: item.id)
        yield items[start:end]
        start = end


def _scaled(window: Window, scale: float) -> tuple[int, int]:
    return max(1, round(window.width * scale)), max(1, round(window.height * scale))


class _Canvas:
    def __init__(self, scale: float, pictures: dict[str, bytes], effort: float) -> None:
        self.scale, self.pictures, self.left = scale, pictures, effort
        self.sprites: dict[str, Image.Image | None] = {}

    def draw_on(self, image: Image.Image, items: list[Item]) -> int:
        """Draw until the effort runs out, and return how many items that was."""
        self.image, self.draw = image, ImageDraw.Draw(image)
        pixels, (width, height) = image.load(), image.size
        assert pixels is not None
        for done, item in enumerate(items):
            if self.left < 0:
                return done
            at = item.coords
            x, y = at[0] + 0.5, at[1] + 0.5
            # `plot` and Point come in their hundreds of thousands.
            if self.scale == item.width == 1 and 0 <= x < width and 0 <= y < height:
                if item.type == "line" and at[2:] == (at[0] + 1, at[1]) and item.arrow == "none":
                    if item.fill and not item.hidden:
                        pixels[int(x), int(y)] = tuple(bytes.fromhex(item.fill[1:]))
                    continue
                is_point = item.type == "rectangle" and at[2:] == (at[0] + 1, at[1] + 1)
                if is_point and item.outline and not item.hidden and not item.dash:
                    colour, left, top = tuple(bytes.fromhex(item.outline[1:])), int(x), int(y)
                    right, bottom = left + (x + 1 < width), top + (y + 1 < height)
                    pixels[left, top] = pixels[right, top] = colour
                    pixels[left, bottom] = pixels[right, bottom] = colour
                    continue
            self.left -= 8 + len(at) + len(item.text)
            for shape in shapes_of(item):
                self._shape(shape)
        return len(items)

    def _charge(self, wide: float, high: float, edges: int = 2) -> None:
        """Count the work of filling a shape of this size, row by row."""
        rows = min(high, self.image.height)
        self.left -= rows * (min(wide, self.image.width) / 2000 + edges / 150)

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
        self._charge(x2 - x1, y2 - y1)
        self.left -= (x2 - x1 + y2 - y1) / 20 if oval else grow * self.scale * (y2 - y1) / 200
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
        self.left -= len(points)
        if path.fill and len(points) > 2:
            xs, ys = zip(*points, strict=True)
            self._charge(
                max(xs) - min(xs), max(ys) - min(ys), len(points) + len(points) ** 2 // 200
            )
            if self.left > 0:
                self.draw.polygon(points, path.fill)
        if pen := path.pen:
            points += points[:1] * path.closed
            if pen.dash:
                for dash in _dashes(points, [step * self.scale for step in pen.dash]):
                    self._stroke(dash, pen, False)
                    if self.left < 0:
                        break
            else:
                self._stroke(points, pen, path.closed)

    def _stroke(self, points: Sequence[XY], pen: Pen, closed: bool) -> None:
        half = max(0, pen.width * self.scale - 1) / 2
        self.left -= 2
        for at, ((x1, y1), (x2, y2)) in enumerate(pairwise(points)):
            self.left -= 6 + half / 5
            self._charge(half * 4, abs(y2 - y1) + half * 2, 4)
            if self.left < 0:
                return
            if at or closed:
                self.draw.ellipse((x1 - half, y1 - half, x1 + half, y1 + half), pen.colour)
            if length := math.hypot(x2 - x1, y2 - y1):
                dx, dy = (x2 - x1) / length, (y2 - y1) / length
                x1, y1, x2, y2 = x1 + dx / 2, y1 + dy / 2, x2 - dx / 2, y2 - dy / 2
                dx, dy = dx * half, dy * half
                side = [(x1 - dy, y1 + dx), (x2 - dy, y2 + dx), (x2 + dy, y2 - dx)]
                self.draw.polygon([*side, (x1 + dy, y1 - dx)], pen.colour)

    def _words(self, words: Words) -> None:
        face = words.face._replace(pixels=max(1, words.face.pixels * self.scale))
        x, y = words.at[0] * self.scale, words.at[1] * self.scale
        if not -face.pixels < y < self.image.height + face.pixels:
            return
        x -= fonts.measure(words.text, face) * {"start": 0, "middle": 0.5, "end": 1}[words.align]
        # In pieces, since Pillow would set aside memory for all of a line that is mostly unseen.
        step = max(1, int(4000 / face.pixels))
        for piece in [words.text[at : at + step] for at in range(0, len(words.text), step)]:
            width = fonts.measure(piece, face)
            if -width - face.pixels < x < self.image.width and self.left > 0:
                self.left -= 20 * len(piece) + (width + face.pixels) * face.pixels / 100
                self.draw.text((x, y), piece, words.colour, fonts.load(face), anchor="ls")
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
            self.left -= size[0] * size[1] / 200
            seen = sprite.resize(size, Image.Resampling.NEAREST, (left, top, right, bottom))
            self.image.paste(seen, (round((x + left) * scale), round((y + top) * scale)), seen)

    def _unpack(self, png: bytes) -> Image.Image | None:
        size = png_size(png)
        if size is None:
            return None
        self.left -= size[0] * size[1] / 100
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
