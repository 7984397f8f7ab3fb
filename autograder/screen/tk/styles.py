"""The options of canvas items: checked as Tk checks them, and shared between like items."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from autograder.model.scene import Item
from autograder.screen.journal import printable, unsupported
from autograder.screen.tk import fonts, tcl
from autograder.screen.tk.colours import colour_or_none
from autograder.screen.tk.table import TABLE
from autograder.screen.tk.tcl import TclError

ANCHORS = ("n", "ne", "e", "se", "s", "sw", "w", "nw", "center")
JUSTIFICATIONS = ("left", "right", "center")
_DASHES = {".": 2, ",": 4, "-": 6, "_": 8}
_MOST_REMEMBERED = 512


def _line_width(source: str) -> float:
    if (width := tcl.distance(source)) < 0:
        raise TclError(f'bad screen distance "{source}"')
    return width


def _dash(source: str) -> tuple[int, ...]:
    lengths: list[int] = []
    if source[:1] in _DASHES and set(source) <= {" ", *_DASHES}:
        for mark in source:
            lengths += [lengths.pop() + 4] if mark == " " else [_DASHES[mark], 4]
        return tuple(lengths)
    for word in tcl.split(source):
        if not (word.isdecimal() and 1 <= int(word) <= 255):
            raise TclError(f'expected integer in the range 1..255 but got "{word}"')
        lengths.append(int(word))
    return tuple(lengths)


def _extent(source: str) -> float:
    degrees = tcl.real(source)
    return degrees - int(degrees / 360) * 360


def _no_stipple(source: str) -> None:
    if source:
        unsupported("the stipple option")


def _no_angle(source: str) -> None:
    if tcl.real(source) % 360:
        unsupported("text at an angle")


def _one_of(what: str, *words: str) -> Callable[[str], str]:
    return partial(tcl.choice, what, words=words)


_state = _one_of("state value", "normal", "hidden", "disabled")
# By option: the field of Item that it sets, if any, and how its text is read.
_READERS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "fill": ("fill", colour_or_none),
    "outline": ("outline", colour_or_none),
    "width": ("width", _line_width),
    "text": ("text", lambda source: printable(source).partition("\0")[0]),
    "font": ("font", fonts.font),
    "anchor": ("anchor", _one_of("anchor position", *ANCHORS)),
    "justify": ("justify", _one_of("justification", *JUSTIFICATIONS)),
    "arrow": ("arrow", _one_of("arrow spec", "none", "first", "last", "both")),
    "dash": ("dash", _dash),
    "smooth": ("smooth", lambda source: source in ("bezier", "raw") or tcl.boolean(source or 0)),
    "start": ("start", lambda source: tcl.real(source) % 360),
    "extent": ("extent", _extent),
    "style": ("style", _one_of("-style option", "arc", "chord", "pieslice")),
    "state": ("hidden", lambda source: _state(source or "normal") == "hidden"),
    "capstyle": ("", _one_of("cap style", "butt", "projecting", "round")),
    "joinstyle": ("", _one_of("join style", "bevel", "miter", "round")),
    "stipple": ("", _no_stipple),
    "outlinestipple": ("", _no_stipple),
    "angle": ("", _no_angle),
    "height": ("", tcl.pixels),
    **{
        state + part: ("", colour_or_none)
        for state in ("active", "disabled")
        for part in ("fill", "outline")
    },
}
_WIDTH_READERS = {
    "text": ("wrap", lambda source: float(tcl.pixels(source))),
    "window": ("", tcl.pixels),
}


class Style:
    """Every option of an item but its tags. It never changes, so items can share one."""

    __slots__ = ("_next", "look", "options")

    def __init__(self, look: Item, options: dict[str, str]) -> None:
        self.look = look  # an Item that lacks only its id, place, tags and line
        self.options = options  # those that were set, as text
        self._next: dict[tuple[str, ...], Style] | None = None

    def get(self, name: str) -> str:
        return self.options.get(name, TABLE.defaults[self.look.type][name])

    def changed(self, settings: tuple[str, ...]) -> tuple["Style", TclError | None]:
        """Apply names and values in turn. As in Tk, those before a bad one take effect."""
        if self._next and (known := self._next.get(settings)):
            return known, None
        kind = self.look.type
        options, fields, error = dict(self.options), {}, None
        try:
            for name, source in zip(settings[::2], settings[1::2], strict=True):
                name = tcl.option_name(name, TABLE.defaults[kind])
                if options.get(name) != source:
                    field, read = _READERS.get(name, ("", str))
                    if name == "width":
                        field, read = _WIDTH_READERS.get(kind, (field, read))
                    fields[field], options[name] = read(source), source
        except TclError as caught:
            error = caught
        fields.pop("", None)
        style = self if options == self.options else Style(replace(self.look, **fields), options)
        # Only plain styles remember, or an item that keeps changing would keep all its past.
        if not error and (style is self or not self.options) and not self._is_named(style):
            if self._next is None or len(self._next) >= _MOST_REMEMBERED:
                self._next = {}
            self._next[settings] = style
        return style, error

    def _is_named(self, style: "Style") -> bool:
        return style.options.get("font") in fonts.named_fonts

    def reported(self, name: str) -> str:
        """What itemcget says."""
        name = tcl.option_name(name, TABLE.defaults[self.look.type])
        if name in ("anchor", "justify", "arrow", "style", "start", "extent"):
            return tcl.text(getattr(self.look, name))
        if name == "width" and self.look.type in _WIDTH_READERS:
            return str(tcl.pixels(self.get(name)))
        if name == "width":
            return tcl.text(self.look.width)
        if name == "smooth":
            return "true" if self.look.smooth else "0"
        return self.get(name)


_BLACK = "#000000"
_BOX, _POINT = (0.0,) * 4, (0.0,) * 2
PLAIN = {
    look.type: Style(look, {})
    for look in (
        Item(0, "line", _BOX, fill=_BLACK),
        Item(0, "rectangle", _BOX, outline=_BLACK),
        Item(0, "oval", _BOX, outline=_BLACK),
        Item(0, "arc", _BOX, outline=_BLACK),
        Item(0, "polygon", _POINT, fill=_BLACK),
        Item(0, "text", _POINT, fill=_BLACK, font=fonts.DEFAULT),
        Item(0, "image", _POINT),
        Item(0, "window", _POINT),
    )
}
