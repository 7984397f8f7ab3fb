"""Tk's colour names and numbers."""

import re

from autograder.screen.tk.table import TABLE
from autograder.screen.tk.tcl import TclError

# Tk has these only on Windows or macOS, where they follow the theme. These are the light themes'.
_SYSTEM = {
    "#000000": "ButtonText CaptionText InactiveCaptionText InfoText MenuText WindowText TextColor"
    " LabelColor ControlTextColor SelectedTextColor SelectedTabTextColor Black",
    "#ffffff": "Window ButtonHighlight HighlightText TextBackgroundColor Transparent White",
    "#f0f0f0": "ButtonFace Menu",
    "#ececec": "WindowBody WindowBackgroundColor "
    + " ".join(f"WindowBackgroundColor{depth}" for depth in range(1, 8)),
    "#e3e3e3": "3dLight SeparatorColor",
    "#c8c8c8": "Scrollbar",
    "#b4b4b4": "ActiveBorder InactiveBorder AppWorkspace ActiveCaption InactiveCaption",
    "#a0a0a0": "ButtonShadow PlaceholderTextColor DisabledControlTextColor",
    "#696969": "3dDarkShadow DisabledText GrayText WindowFrame Background",
    "#0078d7": "Highlight ControlAccentColor LinkColor",
    "#b3d7ff": "SelectedTextBackgroundColor",
    "#ffffe1": "InfoBackground",
}
NAMES = TABLE.colours | {
    f"system{name.lower()}": value for value, names in _SYSTEM.items() for name in names.split()
}
_HEX = frozenset("0123456789abcdef")


def colour(name: str) -> str:
    """The colour as #rrggbb."""
    lower = name.lower()
    if lower in NAMES:
        return NAMES[lower]
    if lower.startswith("#"):
        digits = lower[1:]
        if len(digits) not in (3, 6, 9, 12) or not _HEX.issuperset(digits):
            raise TclError(f'invalid color name "{name}"')
        if len(digits) == 6:
            return lower
        size = len(digits) // 3
        parts = [digits[at : at + size] for at in (0, size, 2 * size)]
    elif match := re.fullmatch("rgb:" + "/".join(["([0-9a-f]{1,4})"] * 3), lower):
        parts = list(match.groups())
    else:
        raise TclError(f'unknown color name "{name}"')
    return "#" + "".join((part * 2)[:2] for part in parts)


def colour_or_none(name: str) -> str | None:
    return colour(name) if name else None


def colour_names() -> list[str]:
    """The names that work on every system, in lower case."""
    x11_only = ("web", "x11", "debian", "rebecca")
    return [name for name in TABLE.colours if not name.startswith(x11_only)]
