"""Assembles the tkinter package. Each real name that it lacks says so when it is used."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from autograder.screen.journal import unsupported
from autograder.screen.tk import dialogs, font_module, tcl
from autograder.screen.tk.application import Application
from autograder.screen.tk.bindings import Event, EventType
from autograder.screen.tk.bitmap import bitmaps, recorded_files
from autograder.screen.tk.canvas import Canvas
from autograder.screen.tk.child import BaseWidget, Frame, Measured, Widget
from autograder.screen.tk.controls import Button, Entry, Label
from autograder.screen.tk.fonts import STANDARD_FONTS, named_fonts
from autograder.screen.tk.photo import Image, PhotoImage, PillowImage
from autograder.screen.tk.surface import open_surfaces
from autograder.screen.tk.table import TABLE
from autograder.screen.tk.user import pointer
from autograder.screen.tk.variables import BooleanVar, DoubleVar, IntVar, StringVar, Variable
from autograder.screen.tk.windows import Tk, Toplevel, Wm


def _missing(what: str) -> Callable[..., NoReturn]:
    def missing(*arguments: object, **keywords: object) -> NoReturn:
        unsupported(what)

    return missing


_CLASSES: dict[str, type] = {
    "Misc": Measured,
    **{
        kind.__name__: kind
        for kind in (
            *(Wm, Tk, Toplevel, BaseWidget, Widget, Frame, Canvas, Entry, Label, Button, Event),
            *(Image, PhotoImage, Variable, StringVar, IntVar, DoubleVar, BooleanVar),
        )
    },
}
_NUMBERS = {"TkVersion": 8.6, "TclVersion": 8.6, "READABLE": 2, "WRITABLE": 4, "EXCEPTION": 8}
_FONT_NAMES = ("Font", "nametofont", "families", "names", "NORMAL", "ROMAN", "BOLD", "ITALIC")
_MEMBERS: dict[str, dict[str, Any]] = {
    "tkinter": {
        **TABLE.constants,
        **_CLASSES,
        **_NUMBERS,
        "TclError": tcl.TclError,
        "EventType": EventType,
        "mainloop": Application.mainloop,
        "getboolean": tcl.boolean,
        "_flatten": lambda values: tuple(tcl.flatten(values)),
    },
    "_tkinter": {"TclError": tcl.TclError, "TK_VERSION": "8.6", "DONT_WAIT": 2, "ALL_EVENTS": -3},
    "tkinter.constants": TABLE.constants,
    "tkinter.font": {name: getattr(font_module, name) for name in _FONT_NAMES},
    "PIL.ImageTk": {"PhotoImage": PillowImage, "BitmapImage": _missing("PIL.ImageTk.BitmapImage")},
    **dialogs.MEMBERS,
}
# Programs lean on these imports, and use tkinter.messagebox without their own.
_IMPORTS = {
    "tkinter.filedialog": "tkinter.simpledialog",
    "tkinter.simpledialog": "tkinter.messagebox",
}


def _add_missing_methods() -> None:
    for class_name, names in TABLE.methods.items():
        kind = _CLASSES[class_name]
        for name in set(names).difference(dir(kind)):
            setattr(kind, name, _missing(f"tkinter.{class_name}.{name}".replace("Misc", "Widget")))
    for name, kind in _CLASSES.items():
        kind.__module__, kind.__qualname__ = "tkinter", name


@cache
def _public_names(module: str) -> tuple[str, ...]:
    names = (*_MEMBERS.get(module, {}), *TABLE.modules.get(module, []))
    return tuple(name for name in names if not name.startswith("_"))


class Importer:
    """Makes each module when it is first imported, so that `tkinter.font` needs its import."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name in _MEMBERS or name in TABLE.modules:
            loader: Any = self
            return ModuleSpec(name, loader, is_package=name == "tkinter")
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        title = module.__name__
        members, real_names = _MEMBERS.get(title, {}), TABLE.modules.get(title, [])

        def find_missing(name: str) -> object:
            if name == "_default_root" and title == "tkinter":
                return Application.default and Application.default.root
            if name not in real_names:
                raise AttributeError(
                    f"module '{title}' has no attribute '{name}'", name=name, obj=module
                )
            stub: object = _missing(f"{title}.{name}")
            if name[0].isupper():  # a class, which a program may extend and never use
                stub = type(name, (Widget,), {"__init__": stub, "__module__": title})
            setattr(module, name, stub)
            return stub

        vars(module).update(members, __all__=list(_public_names(title)), __getattr__=find_missing)
        if title in _IMPORTS:
            __import__(_IMPORTS[title])


_add_missing_methods()
_IMPORTER = Importer()
_MODULE_NAMES = {*_MEMBERS, *TABLE.modules}
_AS_DEFINED = {kind: dict(vars(kind)) for kind in (*_CLASSES.values(), font_module.Font)}


def replace_tkinter() -> None:
    """Give this process a tkinter that no program has used or patched."""
    Application.abandon_all()
    for registry in (open_surfaces, bitmaps, recorded_files, named_fonts, vars(pointer)):
        registry.clear()
    named_fonts.update(STANDARD_FONTS)
    for kind, members in _AS_DEFINED.items():
        if vars(kind) != members:
            _restore(kind, members)
    for name in _MODULE_NAMES:
        sys.modules.pop(name, None)
    if pillow := sys.modules.get("PIL"):
        vars(pillow).pop("ImageTk", None)
    if _IMPORTER not in sys.meta_path:
        sys.meta_path.insert(0, _IMPORTER)
    __import__("tkinter")


def _restore(kind: type, members: dict[str, object]) -> None:
    for name in vars(kind).keys() - members.keys():
        delattr(kind, name)
    for name, member in members.items():
        if vars(kind).get(name) is not member:
            setattr(kind, name, member)
