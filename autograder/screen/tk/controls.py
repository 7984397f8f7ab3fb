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
    def _configure(self, given: dict[str, Any]) -> None:
        super()._configure(given)
        if variable := self._variable():
            variable._watchers[self._changed] = None

    def _variable(self) -> Variable | None:
        variable = self._settings.get("textvariable")
        return variable if isinstance(variable, Variable) else None

    def _text(self) -> str:
        variable = self._variable()
        return tcl.text(variable._value if variable else self._settings.get("text", ""))

    def _font(self) -> Font:
        return fonts.font(self._setting("font"))

    def _look(self) -> Item:
        return Item(
            0,
            "window",
            (0.0, 0.0),
            fill=self._colour("background"),
            outline=self._colour("foreground"),
            text=printable(self._text()),
            font=self._font(),
            justify=self._setting("justify"),
        )


class Label(Control):
    _class = "Label"

    def _bitmap(self) -> Bitmap | None:
        return bitmaps.get(self._setting("image"))

    def _own_size(self) -> tuple[int, int]:
        columns, rows, border = self._setting("width"), self._setting("height"), 2 * self._border()
        if bitmap := self._bitmap():
            return (columns or bitmap.width) + border, (rows or bitmap.height) + border
        face = self._font()
        width, height = fonts.text_size(face, self._text(), self._pixels("wraplength"))
        digit, line = fonts.text_size(face, "0")
        width, height = max(0, columns) * digit or width, max(0, rows) * line or height
        return width + 2 * self._pixels("padx") + border, height + 2 * self._pixels("pady") + border

    def _look(self) -> Item:
        if bitmap := self._bitmap():
            return Item(0, "image", (0.0, 0.0), image=bitmap.show(self._changed))
        return replace(super()._look(), widget=self._class.lower())


class Button(Label):
    _class = "Button"

    def _own_size(self) -> tuple[int, int]:
        width, height = super()._own_size()
        return width + 2, height + 2  # room for the label to shift when it is pressed

    def _react(self, pattern: Pattern, event: Event) -> None:
        if pattern[:2] in (("ButtonRelease", "1"), ("KeyPress", "space")):
            self.invoke()

    def invoke(self) -> object:
        self._require()
        command = self._setting("command")
        return (
            self.tk.run(command)
            if callable(command) and self._setting("state") != "disabled"
            else ""
        )


class Entry(Control):
    _class = "Entry"
    _cursor = 0
    _selection = (0, 0)

    def _own_size(self) -> tuple[int, int]:
        digit, line = fonts.text_size(self._font(), "0")
        width = self._setting("width") * digit
        if width <= 0:
            width = max(fonts.measure(self._font(), self._text()), digit)
        padding = 2 * self._border() + 2
        return width + padding, line + padding

    def _look(self) -> Item:
        look, mask = super()._look(), printable(self._setting("show")[:1])
        return replace(look, widget="entry", text=mask * len(look.text) or look.text)

    def _write(self, text: str, cursor: int) -> None:
        self._cursor, self._selection = cursor, (0, 0)
        if variable := self._variable():
            Variable.set(variable, text)
        else:
            self._settings["text"] = text
            self._changed()

    def _replace(self, start: int, end: int, new: str) -> None:
        if self._setting("state") == "normal" and (new or start < end):
            text, cursor = self._text(), self.index("insert")
            if cursor >= start:
                cursor = max(cursor, end) + len(new) - (end - start)
            self._write(text[:start] + new + text[end:], cursor)

    def get(self) -> str:
        self._require()
        return self._text()

    def index(self, index: object) -> int:
        length, word = len(self.get()), tcl.text(index)
        first, last = self._selection
        named = {"end": length, "insert": self._cursor, "sel.first": first, "sel.last": last}
        try:
            return max(0, min(named[word] if word in named else tcl.integer(word), length))
        except TclError:
            raise TclError(f'bad entry index "{word}"') from None

    def insert(self, index: object, string: object) -> None:
        journal.count_call()
        self._replace(self.index(index), self.index(index), tcl.text(string))

    def delete(self, first: object, last: object = None) -> None:
        journal.count_call()
        start = self.index(first)
        self._replace(start, self.index(start + 1 if last is None else last), "")

    def icursor(self, index: object) -> None:
        self._cursor = self.index(index)

    def selection_range(self, start: object, end: object) -> None:
        self._selection = (self.index(start), self.index(end))

    def selection_clear(self) -> None:
        self._selection = (0, 0)

    select_range, select_clear = selection_range, selection_clear

    def _react(self, pattern: Pattern, event: Event) -> None:
        if pattern[:2] == ("ButtonPress", "1") and self._setting("state") != "disabled":
            self.focus_set()
            self.icursor("end")
        elif pattern.kind == "KeyPress":
            self._type(pattern.detail, event.char)

    def _type(self, key: str, character: str) -> None:
        cursor, (start, end) = self.index("insert"), self._selection
        moves = {"Left": cursor - 1, "Right": cursor + 1, "Home": 0, "End": "end"}
        if start >= end:
            start = self.index(cursor - (key == "BackSpace"))
            end = self.index(cursor + (key == "Delete"))
        if key in moves:
            self.icursor(moves[key])
            self.selection_clear()
        elif key in ("BackSpace", "Delete"):
            self._replace(start, end, "")
        elif character and character.isprintable():
            self._cursor = end
            self._replace(start, end, character)
