"""What every widget can do: options, bindings, timers, focus and being destroyed."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar

from autograder.model.scene import Item
from autograder.screen.clock import clock
from autograder.screen.journal import journal, unsupported
from autograder.screen.loop import loop
from autograder.screen.tk import bindings, options, tcl
from autograder.screen.tk.application import Application
from autograder.screen.tk.bindings import Event, EventType, Pattern
from autograder.screen.tk.colours import colour
from autograder.screen.tk.table import TABLE
from autograder.screen.tk.tcl import TclError

if TYPE_CHECKING:
    from autograder.screen.tk.surface import Surface
    from autograder.screen.tk.windows import Tk, Wm


class Misc:
    _class: ClassVar[str]
    _keeps_good_options: ClassVar[bool] = False  # those before a bad one, in the same call
    tk: Application
    master: Any
    children: dict[str, Any]
    _w: str
    _surface: "Surface | None" = None
    _destroyed = False
    _manager = ""
    _box: tuple[int, int, int, int] | None = None  # x, y, width and height in its parent

    def __init_subclass__(cls) -> None:
        if not cls.__module__.startswith(__package__):
            loop.watch(cls)

    def _start(self, application: Application, path: str) -> None:
        self.tk, self._w, self.children = application, path, {}
        self._settings: dict[str, Any] = {}
        self._placement: dict[str, Any] = {}
        self._managed: list[Misc] = []
        self._child_counts: dict[str, int] = {}
        self._propagates = True
        self._bindtags: tuple[str, ...] = ()
        application.widgets[path] = self

    def __str__(self) -> str:
        return self._w

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__qualname__} object {self._w}>"

    def _require(self, command: str = "") -> None:
        """Fail as Tk does if the widget is gone. With no command, it is the widget's own."""
        if not self._destroyed:
            return
        if not command:
            raise TclError(f'invalid command name "{self._w}"')
        self._require_application(command)
        raise TclError(f'bad window path name "{self._w}"')

    def _require_application(self, command: str) -> None:
        if self.tk not in Application.alive:
            raise TclError(f'can\'t invoke "{command}" command: application has been destroyed')

    def _root(self) -> "Tk":
        return self.tk.root

    def winfo_toplevel(self) -> "Wm":
        top: Wm = self.master.winfo_toplevel()
        return top

    def nametowidget(self, name: object) -> "Misc":
        return self.tk.widgets[str(name)]

    def destroy(self) -> None:
        if self._destroyed:
            return self._require_application("destroy")
        journal.catch_up()  # a closed window keeps its last look
        self._tear_down()
        self.winfo_toplevel()._changed()

    def _tear_down(self) -> None:
        if self._surface:
            self._surface.close()
        for child in list(self.children.values()):
            child._tear_down()
        self._destroyed = True
        self._fire(Pattern("Destroy"))
        self.tk.widgets.pop(self._w, None)
        self.tk.bindings.pop(self._w, None)
        if self.master is not None:
            self.master.children.pop(self._w.rpartition(".")[2], None)
            if self in self.master._managed:
                self.master._managed.remove(self)

    # Options

    def configure(self, cnf: Any = None, **keywords: Any) -> Any:
        self._require()
        if isinstance(cnf, str):
            default = TABLE.defaults[self._class][name := options.full_name(self._class, cnf)]
            return (name, name, name.title(), default, Misc.cget(self, name))
        if cnf is None and not keywords:
            return {name: Misc.configure(self, name) for name in TABLE.defaults[self._class]}
        journal.count_call()
        self._configure(tcl.merged(cnf, keywords))
        return None

    config = configure

    def _configure(self, given: dict[str, Any]) -> None:
        checked = self._settings if self._keeps_good_options else {}
        for name, value in given.items():
            if value is not None:
                name = options.full_name(self._class, name)
                checked[name] = options.checked(self._class, name, value)
        self._settings.update(checked)
        self._changed()

    def _changed(self) -> None:
        """Its look, size or place may be new."""
        if self._surface:
            self._surface.refresh()
        self.winfo_toplevel()._lay_out_later()

    def cget(self, key: str) -> Any:
        self._require()
        return self._setting(options.full_name(self._class, "" + key))

    __getitem__ = cget

    def __setitem__(self, key: str, value: object) -> None:
        Misc.configure(self, {key: value})

    def keys(self) -> list[str]:
        return list(TABLE.defaults[self._class])

    def _setting(self, name: str) -> Any:
        if name in self._settings:
            return self._settings[name]
        return options.default(self._class, name)

    def _colour(self, name: str) -> str:
        return colour(self._setting(name) or options.default(self._class, name))

    def _pixels(self, name: str) -> int:
        return tcl.pixels(self._setting(name))

    def _border(self) -> int:
        return max(0, self._pixels("borderwidth")) + max(0, self._pixels("highlightthickness"))

    def _own_size(self) -> tuple[int, int]:
        """The size that it asks for when it does not fit itself around other widgets."""
        return self._pixels("width"), self._pixels("height")

    def _surface_size(self) -> tuple[int, int]:
        return self._box[2:] if self._box else self._own_size()

    def _desktop_position(self) -> tuple[int, int]:
        x, y = self._box[:2] if self._box else (0, 0)
        left, top = (0, 0) if self is self.winfo_toplevel() else self.master._desktop_position()
        return left + x, top + y

    def _look(self) -> Item | None:
        """How it appears in a recording, if it is more than a container."""
        return None

    # The event loop

    def update(self) -> None:
        loop.look(sys._getframe(1))

    def update_idletasks(self) -> None:
        loop.repaint()

    def mainloop(self, n: int = 0) -> None:
        self.tk.mainloop()

    def quit(self) -> None:
        self.tk.quit()

    def after(self, ms: Any, func: Any = None, *arguments: object, **keywords: object) -> Any:
        try:
            seconds = 0 if ms == "idle" else max(0, tcl.integer(ms)) / 1000
        except TclError:
            wanted = "must be cancel, idle, info, or an integer"
            raise TclError(f'bad argument "{tcl.text(ms)}": {wanted}') from None
        if func is None:
            return loop.sleep_in(sys._getframe(1), seconds)
        if keywords:
            return self.after(ms, lambda: func(*arguments, **keywords))
        # tkinter drops a widget's callbacks with the widget.
        return loop.add_timer(seconds, lambda: self._destroyed or self.tk.run(func, *arguments))

    def after_idle(self, func: Callable[..., object], *arguments: object) -> Any:
        return self.after("idle", func, *arguments)

    def after_cancel(self, id: str) -> None:
        if not id:
            raise ValueError("id must be a valid identifier returned from after or after_idle")
        loop.timers.pop(id, None)

    def wait_window(self, window: "Misc | None" = None) -> None:
        awaited = self if window is None else window
        awaited._require("tkwait")
        loop.run_until(lambda: awaited._destroyed)

    def wait_variable(self, name: Any) -> None:
        writes = name._writes
        loop.run_until(lambda: name._writes != writes)

    waitvar = wait_variable

    def wait_visibility(self, window: "Misc | None" = None) -> None:
        loop.update()

    # Bindings and focus

    def bind(self, sequence: str | None = None, func: Any = None, add: object = None) -> Any:
        self._require("bind")
        return self.tk.bindings[self._w].bind(sequence, func, add)

    def unbind(self, sequence: str, funcid: str | None = None) -> None:
        self._require("bind")
        self.tk.bindings[self._w].unbind(sequence, funcid)

    def bind_class(
        self, className: str, sequence: str | None = None, func: Any = None, add: object = None
    ) -> Any:
        return self.tk.bindings[className].bind(sequence, func, add)

    def unbind_class(self, className: str, sequence: str) -> None:
        self.tk.bindings[className].unbind(sequence)

    def bind_all(self, sequence: str | None = None, func: Any = None, add: object = None) -> Any:
        return self.bind_class("all", sequence, func, add)

    def unbind_all(self, sequence: str) -> None:
        self.unbind_class("all", sequence)

    def bindtags(self, tagList: Any = None) -> Any:
        if tagList is None:
            usual = (self._w, self._class, self.winfo_toplevel()._w, "all")
            return self._bindtags or tuple(dict.fromkeys(usual))
        self._bindtags = tuple(map(str, tagList))
        return None

    def event_generate(self, sequence: str, **fields: Any) -> None:
        self._require("event")
        pattern = bindings.parse(sequence)
        pattern = pattern._replace(detail=fields.pop("keysym", pattern.detail))
        if fields.pop("warp", False):
            unsupported("moving the mouse pointer")
        target = self.winfo_toplevel()._key_target() if pattern.kind.startswith("Key") else self
        if fields.pop("when", "now") == "now":
            target._fire(pattern, **fields)
        else:
            loop.add_timer(0, lambda: target._fire(pattern, **fields))

    def _fire(self, pattern: Pattern, **fields: Any) -> None:
        """Hand an event to the widget, its class, its window and "all", until one breaks off."""
        event = Event()
        if pattern.kind.startswith("Key"):
            code = TABLE.keysyms.get(pattern.detail, 0)
            character = bindings.character_of(pattern.detail)
            keycode = bindings.keycode_of(pattern.detail)
            vars(event).update(
                keysym=pattern.detail, char=character, keysym_num=code, keycode=keycode
            )
        elif pattern.kind.startswith("Button"):
            fields["num"] = int(pattern.detail or 1)
        vars(event).update(widget=self, type=EventType[pattern.kind], state=pattern.modifiers)
        vars(event).update(time=int(clock.now * 1000), **fields)
        left, top = self._desktop_position()
        event.x_root, event.y_root = left + event.x, top + event.y
        self._fire_items(pattern, event)
        for tag in Misc.bindtags(self):
            if tag == self._class:
                self._react(pattern, event)
            for handler in (
                self.tk.bindings[tag].matching(pattern) if tag in self.tk.bindings else ()
            ):
                if self.tk.run(handler, event) == "break":
                    return
            if self._destroyed and pattern.kind != "Destroy":
                return

    def _fire_items(self, pattern: Pattern, event: Event) -> None:
        """A canvas hands the event to its items first."""

    def _react(self, pattern: Pattern, event: Event) -> None:
        """What Tk's own bindings make this class of widget do."""

    def focus_set(self) -> None:
        self._require("focus")
        old, self.tk.focus = self.tk.focus, self
        self.winfo_toplevel()._focus = self
        for widget, kind in ((old, "FocusOut"), (self, "FocusIn")):
            if old is not self and widget is not None:
                widget._notify(kind)

    focus = focus_force = focus_set

    def _notify(self, kind: str, **fields: Any) -> None:
        """Send an event of the window system's at the next update, if anything listens for it."""
        pattern = Pattern(kind)
        if any(table.matching(pattern) for table in self.tk.bindings.values()):
            loop.add_timer(0, lambda: None if self._destroyed else self._fire(pattern, **fields))

    def focus_get(self) -> "Misc | None":
        focus = self.tk.focus
        return None if focus is None or focus._destroyed else focus

    def clipboard_clear(self) -> None:
        self.tk.clipboard = ""

    def clipboard_append(self, string: object) -> None:
        self.tk.clipboard += tcl.text(string)

    def clipboard_get(self) -> str:
        return self.tk.clipboard

    def _leave_to_the_desktop(self, *arguments: object, **keywords: object) -> None:
        """Sounds, grabs and the order of windows change nothing that a recording shows."""
        self._require("raise")

    bell = lift = tkraise = lower = grab_set = grab_release = _leave_to_the_desktop
