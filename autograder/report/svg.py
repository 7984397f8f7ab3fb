"""Draws scenes as SVG, with no script and no reference to any other file."""

import hashlib
from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape

from autograder.browser import IS_BROWSER
from autograder.model.errors import LabkitError
from autograder.model.result import Mark
from autograder.model.scene import Item, Scene, Window
from autograder.report import overlay
from autograder.report.shapes import (
    Bitmap,
    Oval,
    Path,
    Pen,
    Rectangle,
    Shape,
    png_size,
    shapes_of,
)
from autograder.report.text import safe

# Past either of these, a browser is quicker with pixels than with shapes.
MOST_ITEMS, MOST_BYTES = 5000, 1_000_000
# The work allowed for one picture of pixels: while a class waits to be graded, and when the
# picture is all that was asked for. An endless loop that draws must not hold up the first.
QUICK, THOROUGH = 200_000, 6_000_000


def window_of(scene: Scene, window_id: int | None) -> Window:
    """The window with that id; for None, the last one opened."""
    window = scene.windows.get(next(reversed(scene.windows), 0) if window_id is None else window_id)
    if window is None:
        raise LabkitError("There is no picture to make: the program opened no such window.")
    return window


def svg(scene: Scene, window_id: int | None = None, marks: Iterable[Mark] = ()) -> str:
    """One window as an SVG document, which can also stand inside an HTML page."""
    window = window_of(scene, window_id)
    if is_heavy(window, scene):
        from autograder.report.raster import Painter, encode

        return svg_of_pixels(window, encode(Painter(QUICK).paint(window, scene.pictures)), marks)
    images = {
        key: (f"p{hashlib.sha256(png).hexdigest()[:16]}", png, size)
        for key in {item.image: None for item in window.items.values() if item.image}
        if (size := png_size(png := scene.pictures.get(key, b"")))
    }

    def use(bitmap: Bitmap) -> str:
        if bitmap.key not in images:
            return ""
        return f'<use href="#{images[bitmap.key][0]}" x="{bitmap.box[0]}" y="{bitmap.box[1]}"/>'

    defined = "".join(
        f'<defs><image id="{name}" width="{size[0]}" height="{size[1]}" href="{_uri(png)}"/></defs>'
        for name, png, size in images.values()
    )
    drawn = "".join([markup(item, use) for item in window.items.values()])
    return _document(window, defined + drawn, marks)


def svg_of_pixels(window: Window, png: bytes, marks: Iterable[Mark] = ()) -> str:
    size = f'width="{window.width}" height="{window.height}"'
    return _document(window, f'<image {size} href="{_uri(png)}"/>', marks)


def weight(item: Item) -> int:
    """Roughly the bytes of its markup."""
    points = len(item.coords) * (12 if item.smooth else 1) + 400 * (item.type == "arc")
    return 90 + 5 * points + len(item.text) * (20 if item.wrap else 1) + 150 * item.text.count("\n")


def is_heavy(window: Window, scene: Scene, items: int = MOST_ITEMS, size: int = MOST_BYTES) -> bool:
    if IS_BROWSER:
        return False  # there is no Pillow to turn it into pixels
    if len(window.items) > items:
        return True
    keys = {item.image for item in window.items.values()}
    pictures = sum(len(scene.pictures.get(key, b"")) for key in keys)
    return pictures + sum(map(weight, window.items.values())) > size


def markup(item: Item, image: Callable[[Bitmap], str]) -> str:
    """The elements for one item. `image` says how to refer to a picture's pixels."""
    return "".join([_element(shape, image) for shape in shapes_of(item)])


def _document(window: Window, body: str, marks: Iterable[Mark]) -> str:
    width, height = max(1, window.width), max(1, window.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{_text(window.title[:200])}">'
        f'<rect width="{width}" height="{height}" fill="{escape(window.background)}"/>'
        f"{body}{overlay.markup(marks, width, height)}</svg>"
    )


def _element(shape: Shape, image: Callable[[Bitmap], str]) -> str:
    if type(shape) is Oval:
        left, top, right, bottom = shape.box
        return (
            f'<ellipse cx="{(left + right) / 2:g}" cy="{(top + bottom) / 2:g}" '
            f'rx="{(right - left) / 2:g}" ry="{(bottom - top) / 2:g}"{_paint(shape)}/>'
        )
    if type(shape) is Rectangle:
        left, top, right, bottom = shape.box
        return f'<path d="M{left} {top}H{right}V{bottom}H{left}z"{_paint(shape)}/>'
    if type(shape) is Path:
        points = " ".join([f"{x:.6g} {y:.6g}" for x, y in shape.points])
        rules = 'stroke-linejoin="round" fill-rule="evenodd"'
        return f'<path d="M{points}{"z" * shape.closed}" {rules}{_paint(shape)}/>'
    if isinstance(shape, Bitmap):
        return image(shape)
    assert not isinstance(shape, Oval | Rectangle | Path)
    face = shape.face
    style = ' font-weight="bold"' * face.bold + ' font-style="italic"' * face.italic
    return (
        f'<text x="{shape.at[0]:g}" y="{shape.at[1]:g}" text-anchor="{shape.align}" '
        f'font-family="{face.family.css}" font-size="{face.pixels:.4g}"{style} '
        f'fill="{escape(shape.colour)}" xml:space="preserve">{escape(shape.text)}</text>'
    )


def _paint(shape: Oval | Rectangle | Path) -> str:
    return _fill_and_stroke(shape.fill, shape.pen)


@lru_cache(maxsize=256)  # a picture has many shapes and few colours
def _fill_and_stroke(fill: str | None, pen: Pen | None) -> str:
    return f' fill="{escape(fill) if fill else "none"}"{_stroke(pen)}'


def _stroke(pen: Pen | None) -> str:
    if pen is None:
        return ""
    width = f' stroke-width="{pen.width}"' if pen.width > 1 else ""
    dash = f' stroke-dasharray="{" ".join(map(str, pen.dash))}"' if pen.dash else ""
    return f' stroke="{escape(pen.colour)}"{width}{dash}'


def _text(text: str) -> str:
    return escape(safe(text))


def _uri(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
