"""Colours as an author gives them, and as a failure tells them.

The screen is imported late in this package: it takes a while, and most checks never need it.
"""

from collections.abc import Sequence

Colours = str | Sequence[str] | None
_SHADE = 20  # of 255, in each of red, green and blue: "cyan2" is cyan, and "gold" is not yellow


def read_colours(given: Colours) -> list[str]:
    """One colour or several, in any form that Tk takes, as a list of "#rrggbb"."""
    if given is None:
        return []
    from autograder.screen.tk.colours import colour
    from autograder.screen.tk.tcl import TclError

    names = [given] if isinstance(given, str) else given
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f'a fill is a colour such as "red", or a list of them, not {given!r}')
    try:
        return [colour(name) for name in names]
    except TclError as error:
        raise ValueError(str(error)) from None


def accepts_colour(given: Colours, code: str) -> bool:
    """Whether this "#rrggbb" will do. A name stands for its near shades too; a code is exact."""
    names = [given] if isinstance(given, str) else given or []
    for name, wanted in zip(names, read_colours(names), strict=True):
        pairs = zip(bytes.fromhex(wanted[1:]), bytes.fromhex(code[1:]), strict=True)
        gap = max(abs(one - other) for one, other in pairs)
        if gap <= (0 if name.startswith("#") else _SHADE):
            return True
    return False


def tell_colour(code: str | None) -> str:
    """A colour with its plainest name if it has one, such as "#ff0000 (red)"."""
    if code is None:
        return "none"
    from autograder.screen.tk.colours import NAMES, colour_names

    names = [name for name in colour_names() if NAMES[name] == code]
    if not names:
        return code
    name = min(names, key=lambda name: (name[-1].isdigit(), name in _RARE, len(name), name))
    return f"{code} ({name})"


_RARE = ("aqua", "fuchsia")  # beginners know these as cyan and magenta
