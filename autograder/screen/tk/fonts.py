"""Font descriptions, and how much room text takes in them."""

import math
from functools import lru_cache

from autograder.model.scene import Font
from autograder.screen.journal import printable
from autograder.screen.tk import tcl
from autograder.screen.tk.table import TABLE
from autograder.screen.tk.tcl import TclError

DEFAULT = Font("dejavu sans", 10)
STYLES = ("normal", "bold", "roman", "italic", "underline", "overstrike")
OPTIONS = ("family", "size", "weight", "slant", "underline", "overstrike")
STANDARD_FONTS = {
    **{f"Tk{name}Font": DEFAULT for name in ("Default", "Text", "Menu", "Icon")},
    **{f"Tk{name}Font": Font(DEFAULT.family, 9) for name in ("SmallCaption", "Tooltip")},
    "TkHeadingFont": Font(DEFAULT.family, 10, bold=True),
    "TkCaptionFont": Font(DEFAULT.family, 12, bold=True),
    "TkFixedFont": Font("courier", 10),
}
named_fonts = dict(STANDARD_FONTS)


def font(description: str) -> Font:
    return named_fonts.get(description) or _parse(description)


@lru_cache(maxsize=256)
def _parse(description: str) -> Font:
    try:
        words = tcl.split(description)
    except TclError:
        words = []
    if not words:
        raise TclError(f'font "{description}" doesn\'t exist')
    if words[0][1:] in OPTIONS and words[0][0] == "-":
        return from_options(
            {key[1:]: value for key, value in zip(words[::2], words[1::2], strict=False)}
        )
    size = tcl.integer(words[1]) if len(words) > 1 else 0
    styles = tcl.split(words[2]) if len(words) == 3 else words[2:]
    options = {"family": words[0], "size": str(size)}
    for style in styles:
        if style not in STYLES:
            raise TclError(f'unknown font style "{style}"')
        if style in STYLES[:4]:
            options["weight" if style in STYLES[:2] else "slant"] = style
    return from_options(options)


def from_options(options: dict[str, str]) -> Font:
    for name in options:
        tcl.choice("option", f"-{name}", [f"-{option}" for option in OPTIONS])
    weight = tcl.choice("-weight value", options.get("weight", "normal"), STYLES[:2])
    slant = tcl.choice("-slant value", options.get("slant", "roman"), STYLES[2:4])
    size = max(-32767, min(tcl.integer(options.get("size", 0)), 32767)) or 12
    family = printable(options.get("family") or DEFAULT.family)
    return Font(family, size, weight == "bold", slant == "italic")


def _em(face: Font) -> float:
    return -face.size if face.size < 0 else face.size * tcl.PIXELS_PER["p"]


def _family(face: Font) -> str:
    """The measured family that is most like this one."""
    name = face.family.lower()
    if "courier" in name or "mono" in name:
        return "courier"
    if name in ("times", "times new roman"):
        return "times"
    return "helvetica" if name in ("helvetica", "arial") else DEFAULT.family


def ascent_and_descent(face: Font) -> tuple[int, int]:
    above, below = (0.928, 0.236) if _family(face) == DEFAULT.family else (0.729, 0.271)
    return math.ceil(_em(face) * above), math.ceil(_em(face) * below)


def measure(face: Font, line: str) -> int:
    widths = TABLE.letter_widths[f"{_family(face)} {'bold' if face.bold else 'normal'}"]
    scale = _em(face) / 1000
    return sum(round(widths[ord(c if " " <= c <= "~" else "n") - 32] * scale) for c in line)


def text_size(face: Font, text: str, wrap: float = 0) -> tuple[int, int]:
    lines = []
    for paragraph in text.expandtabs().split("\n"):
        first, *words = paragraph.split(" ") if wrap > 0 else [paragraph]
        lines.append(first)
        for word in words:
            if measure(face, f"{lines[-1]} {word}") <= wrap:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
    return max(measure(face, line) for line in lines), len(lines) * sum(ascent_and_descent(face))
