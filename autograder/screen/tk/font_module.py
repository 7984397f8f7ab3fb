"""tkinter.font."""

from typing import Any

from autograder.screen.journal import journal
from autograder.screen.tk import fonts, tcl
from autograder.screen.tk.application import Application, default_root
from autograder.screen.tk.canvas import Canvas
from autograder.screen.tk.tcl import TclError

NORMAL, ROMAN, BOLD, ITALIC = "normal", "roman", "bold", "italic"


class Font:
    def __init__(
        self,
        root: Any = None,
        font: object = None,
        name: str | None = None,
        exists: bool = False,
        **options: object,
    ) -> None:
        if root is None:
            default_root("use font")
        self.name = name or f"font{journal.next_number('font')}"
        if exists and self.name not in fonts.named_fonts:
            raise TclError(f"named font {self.name} does not already exist")
        if font:
            fonts.named_fonts[self.name] = fonts.font(tcl.text(font))
        elif not exists:
            fonts.named_fonts[self.name] = fonts.from_options(_texts(options))

    def __str__(self) -> str:
        return self.name

    def actual(self, option: str | None = None, displayof: object = None) -> Any:
        face = fonts.named_fonts[self.name]
        weight, slant = BOLD if face.bold else NORMAL, ITALIC if face.italic else ROMAN
        values = dict(
            zip(fonts.OPTIONS, (face.family, face.size, weight, slant, 0, 0), strict=True)
        )
        return values[tcl.option_name(option, values)] if option else values

    cget = __getitem__ = actual

    def configure(self, **options: object) -> Any:
        if not options:
            return self.actual()
        fonts.named_fonts[self.name] = fonts.from_options(_texts(self.actual() | options))
        for application in Application.alive:
            for widget in application.widgets.values():
                widget._tk_changed()
                if isinstance(widget, Canvas):
                    widget._tk_drawing.refresh_font(self.name)
        return None

    config = configure

    def __setitem__(self, key: str, value: object) -> None:
        self.configure(**{key: value})

    def copy(self) -> "Font":
        return Font(font=self.name)

    def measure(self, text: object, displayof: object = None) -> int:
        return fonts.measure(fonts.named_fonts[self.name], tcl.text(text))

    def metrics(self, *options: str, **keywords: object) -> Any:
        face = fonts.named_fonts[self.name]
        ascent, descent = fonts.ascent_and_descent(face)
        is_fixed = int(fonts.measure(face, "i") == fonts.measure(face, "m"))
        values = {
            "ascent": ascent,
            "descent": descent,
            "linespace": ascent + descent,
            "fixed": is_fixed,
        }
        return values[tcl.option_name(options[0], values)] if options else values


def _texts(options: dict[str, object]) -> dict[str, str]:
    return {name: tcl.text(value) for name, value in options.items()}


def nametofont(name: str, root: Any = None) -> Font:
    return Font(root, name=name, exists=True)


def families(root: object = None, displayof: object = None) -> tuple[str, ...]:
    return ("Arial", "Courier", "Courier New", "Helvetica", "Times", "Times New Roman")


def names(root: object = None) -> tuple[str, ...]:
    return tuple(fonts.named_fonts)
