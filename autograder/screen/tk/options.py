"""The options of widgets, checked as Tk checks them."""

from typing import Any

from autograder.screen.journal import unsupported
from autograder.screen.tk import fonts, tcl
from autograder.screen.tk.bitmap import bitmap_named
from autograder.screen.tk.colours import colour
from autograder.screen.tk.styles import ANCHORS, JUSTIFICATIONS
from autograder.screen.tk.table import TABLE

_SHORT = {"bg": "background", "fg": "foreground", "bd": "borderwidth", "vcmd": "validatecommand"}
_CHOICES = {
    "relief": ("relief", ("flat", "groove", "raised", "ridge", "solid", "sunken")),
    "anchor": ("anchor", ANCHORS),
    "justify": ("justification", JUSTIFICATIONS),
}
_DISTANCES = ("borderwidth", "highlightthickness", "padx", "pady", "wraplength")
_OBJECTS = ("command", "textvariable", "xscrollcommand", "yscrollcommand")
_UNSUPPORTED = ("bitmap", "menu", "validatecommand", "use")


def full_name(widget_class: str, name: str) -> str:
    name = tcl.option_name(name, TABLE.defaults[widget_class])
    return _SHORT.get(name, name)


def default(widget_class: str, name: str) -> Any:
    value = TABLE.defaults[widget_class][name]
    return int(value) if name in ("width", "height") and widget_class != "Canvas" else value


def checked(widget_class: str, name: str, value: Any) -> Any:
    """The value as cget will give it back."""
    if name in _OBJECTS:
        return value
    source = tcl.option_text(value)
    if name in ("width", "height"):
        if widget_class == "Canvas":
            return str(tcl.pixels(source))
        return tcl.pixels(source) if widget_class in ("Frame", "Toplevel") else tcl.integer(source)
    if name in _CHOICES:
        return tcl.choice(_CHOICES[name][0], source, _CHOICES[name][1])
    if name == "state":
        special = "readonly" if widget_class == "Entry" else "active"
        return tcl.choice("state", source, sorted(("disabled", "normal", special)))
    if name in _UNSUPPORTED and source:
        unsupported(f"the {name} option of tkinter.{widget_class}")
    if name.endswith(("ground", "color")) and (source or widget_class != "Frame"):
        colour(source)
    elif name in _DISTANCES:
        tcl.distance(source)
    elif name == "font":
        fonts.font(source)
    elif name == "image" and source:
        bitmap_named(source)
    return value if name == "text" and type(value) in (int, float) else source
