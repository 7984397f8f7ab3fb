"""Labels, buttons and text boxes."""

from typing import Any

from msgspec.structs import replace

from autograder.model.scene import Font, Item
from autograder.screen.journal import journal, printable
from autograder.screen.tk import fonts, tcl
from autograder.screen.tk.bindings import Event, Pattern
from autograder.screen.tk.bitmap import Bitmap, bitmaps
from autograder.screen.tk.child import Widget
from autograder.screen.tk.tcl import TclError
from autograder.screen.tk.variables import Variable


class Control(Widget):
    def _tk_configure(self, given: dict[str, Any]) -> None:
        super()._tk_configure(given)
        if variable := self._tk_variable():
            variable._watchers[self._tk_changed] = None

    def _tk_variable(self) -> Variable | None:
        variable = self._tk_settings.get("textvariable")
        return variable if isinstance(variable, Variable) else None

    def _tk_text(self) -> str:
        variable = self._tk_variable()
        return tcl.text(variable._value if variable else self._tk_settings.get("text", ""))

    def _tk_font(self) -> Font:
        return fonts.font(self._tk_setting("font"))

    def _tk_look(self) -> Item:
        return Item(
            0,
            "window",
            (0.0, 0.0),
            fill=self._tk_colour("background"),
            outline=self._tk_colour("foreground"),
            text=printable(self._tk_text()),
            font=self._tk_font(),
            justify=self._tk_setting("justify"),
        )


class Label(Control):
    _tk_class = "Label"

    def _tk_bitmap(self) -> Bitmap | None:
        return bitmaps.get(self._tk_setting("image"))

    def _tk_own_size(self) -> tuple[int, int]:
        columns, rows, border = (
            self._tk_setting("width"),
            self._tk_setting("height"),
            2 * self._tk_border(),
        )
        if bitmap := self._tk_bitmap():
            return (columns or bitmap.width) + border, (rows or bitmap.height) + border
        face = self._tk_font()
        width, height = fonts.text_size(face, self._tk_text(), self._tk_pixels("wraplength"))
        digit, line = fonts.text_size(face, "0")
        width, height = max(0, columns) * digit or width, max(0, rows) * line or height
        return width + 2 * self._tk_pixels("padx") + border, height + 2 * self._tk_pixels(
            "pady"
        ) + border

    def _tk_look(self) -> Item:
        if bitmap := self._tk_bitmap():
            return Item(
                0, "image", (0.0, 0.0), image=bitmap.show(self.winfo_toplevel()._tk_lay_out)
            )
        return replace(super()._tk_look(), widget=self._tk_class.lower())


class Button(Label):
    _tk_class = "Button"

    def _tk_own_size(self) -> tuple[int, int]:
        width, height = super()._tk_own_size()
        return width + 2, height + 2  # room for the label to shift when it is pressed

    def _tk_react(self, pattern: Pattern, event: Event) -> None:
        if pattern[:2] in (("ButtonRelease", "1"), ("KeyPress", "space")):
            self.invoke()

    def invoke(self) -> object:
        self._tk_require()
        command = self._tk_setting("command")
        return (
            self.tk.run(command)
            if callable(command) and self._tk_setting("state") != "disabled"
            else ""
        )


class Entry(Control):
    _tk_class = "Entry"
    _tk_cursor = 0
    _tk_selection = (0, 0)

    def _tk_own_size(self) -> tuple[int, int]:
        digit, line = fonts.text_size(self._tk_font(), "0")
        width = self._tk_setting("width") * digit
        if width <= 0:
            width = max(fonts.measure(self._tk_font(), self._tk_text()), digit)
        padding = 2 * self._tk_border() + 2
        return width + padding, line + padding

    def _tk_look(self) -> Item:
        look, mask = super()._tk_look(), printable(self._tk_setting("show")[:1])
        return replace(look, widget="entry", text=mask * len(look.text) or look.text)

    def _tk_write(self, text: str, cursor: int) -> None:
        self._tk_cursor, self._tk_selection = cursor, (0, 0)
        if variable := self._tk_variable():
            Variable.set(variable, text)
        else:
            self._tk_settings["text"] = text
            self._tk_changed()

    def _tk_replace(self, start: int, end: int, new: str) -> None:
        if self._tk_setting("state") == "normal" and (new or start < end):
            text, cursor = self._tk_text(), self.index("insert")
            if cursor >= start:
                cursor = max(cursor, end) + len(new) - (end - start)
            self._tk_write(text[:start] + new + text[end:], cursor)

    def get(self) -> str:
        self._tk_require()
        return self._tk_text()

    def index(self, index: object) -> int:
        length, word = len(self.get()), tcl.text(index)
        first, last = self._tk_selection
        named = {"end": length, "insert": self._tk_cursor, "sel.first": first, "sel.last": last}
        try:
            return max(0, min(named[word] if word in named else tcl.integer(word), length))
        except TclError:
            raise TclError(f'bad entry index "{word}"') from None

    def insert(self, index: object, string: object) -> None:
        journal.count_call()
        self._tk_replace(self.index(index), self.index(index), tcl.text(string))

    def delete(self, first: object, last: object = None) -> None:
        journal.count_call()
        start = self.index(first)
        self._tk_replace(start, self.index(start + 1 if last is None else last), "")

    def icursor(self, index: object) -> None:
        self._tk_cursor = self.index(index)

    def selection_range(self, start: object, end: object) -> None:
        self._tk_selection = (self.index(start), self.index(end))

    def selection_clear(self) -> None:
        self._tk_selection = (0, 0)

    select_range, select_clear = selection_range, selection_clear

    def _tk_react(self, pattern: Pattern, event: Event) -> None:
        if pattern[:2] == ("ButtonPress", "1") and self._tk_setting("state") != "disabled":
            self.focus_set()
            self.icursor("end")
        elif pattern.kind == "KeyPress":
            self._tk_type(pattern.detail, event.char)

    def _tk_type(self, key: str, character: str) -> None:
        cursor, (start, end) = self.index("insert"), self._tk_selection
        moves = {"Left": cursor - 1, "Right": cursor + 1, "Home": 0, "End": "end"}
        if start >= end:
            start = self.index(cursor - (key == "BackSpace"))
            end = self.index(cursor + (key == "Delete"))
        if key in moves:
            self.icursor(moves[key])
            self.selection_clear()
        elif key in ("BackSpace", "Delete"):
            self._tk_replace(start, end, "")
        elif character and character.isprintable():
            self._tk_cursor = end
            self._tk_replace(start, end, character)
