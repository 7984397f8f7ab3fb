"""Tk's fonts, as a browser and Pillow can best match them."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from autograder.browser import IS_BROWSER
from autograder.model.scene import Font

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

LARGEST = 1000  # pixels


class Family(NamedTuple):
    css: str
    ascent: float  # as shares of the size
    descent: float
    liberation: str  # the stems of its files on Linux, macOS and Windows
    mac: str
    windows: str
    dejavu: str


_SANS = Family(
    "Arial,'Liberation Sans',Helvetica,sans-serif",
    0.905, 0.212, "LiberationSans", "Arial", "arial", "DejaVuSans",
)  # fmt: skip
_SERIF = Family(
    "'Times New Roman','Liberation Serif',Times,serif",
    0.891, 0.216, "LiberationSerif", "Times New Roman", "times", "DejaVuSerif",
)  # fmt: skip
_MONO = Family(
    "'Courier New','Liberation Mono',Courier,monospace",
    0.833, 0.3, "LiberationMono", "Courier New", "cour", "DejaVuSansMono",
)  # fmt: skip
# Systems give these names fonts of different heights. These ascents and descents lie midway.
_MIDWAY = {"helvetica": (0.81, 0.24), "times": (0.79, 0.26), "courier": (0.72, 0.35)}


class Face(NamedTuple):
    family: Family
    pixels: float
    bold: bool = False
    italic: bool = False


@lru_cache(maxsize=256)
def face_of(font: Font | None) -> Face:
    """Sizes are those of a screen with 96 pixels to the inch."""
    font = font or Font()
    name = font.family.lower()
    if any(word in name for word in ("courier", "mono", "fixed", "consol")):
        family = _MONO
    elif any(word in name for word in ("times", "serif", "georgia")) and "sans" not in name:
        family = _SERIF
    else:
        family = _SANS
    if name in _MIDWAY:
        family = family._replace(ascent=_MIDWAY[name][0], descent=_MIDWAY[name][1])
    size = max(-LARGEST, min(font.size or 12, LARGEST * 3 // 4))
    return Face(family, -size if size < 0 else size * 96 / 72, font.bold, font.italic)


@lru_cache(maxsize=64)
def load(face: Face) -> "FreeTypeFont":
    from PIL import ImageFont

    installed = _installed(face.family, face.bold, face.italic)
    if installed:
        return ImageFont.truetype(installed, face.pixels, layout_engine=ImageFont.Layout.BASIC)
    return ImageFont.load_default(face.pixels)  # type: ignore[return-value]


@lru_cache
def _installed(family: Family, bold: bool, italic: bool) -> str | None:
    from PIL import ImageFont

    style = ["Bold"] * bold + ["Italic"] * italic
    for stem in (
        f"{family.liberation}-{''.join(style) or 'Regular'}",
        " ".join([family.mac, *style]),
        family.windows + ("", "i", "bd", "bi")[2 * bold + italic],
        family.dejavu + "-Bold" * bold,
    ):
        try:
            return str(ImageFont.truetype(f"{stem}.ttf").path)
        except OSError:
            continue
    return None


def measure(text: str, face: Face) -> float:
    """The width in pixels. This imports Pillow, so ask only when the answer matters."""
    return sum(map(_letter_widths(face), text))


@lru_cache(maxsize=64)
def _letter_widths(face: Face) -> Callable[[str], float]:
    if IS_BROWSER:  # there is no Pillow, and the screen's table of Tk's widths is close
        from autograder.screen.tk import fonts

        family = {"LiberationMono": "courier", "LiberationSerif": "times"}
        font = Font(family.get(face.family.liberation, "arial"), -round(face.pixels), face.bold)
        return partial(fonts.measure, font)
    return lru_cache(maxsize=1024)(load(face).getlength)
