"""What every widget can do: options, bindings, timers, focus and being destroyed.

Private names start with _tk_, because programs extend GraphWin and have their own `_level`.
"""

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
    _tk_class: ClassVar[str]
    _tk_keeps_good_options: ClassVar[bool] = False  # those before a bad one, in the same call
    tk: Application
    master: Any
    children: dict[str, Any]
    _w: str
    _tk_surface: "Surface | None" = None
    _tk_destroyed = False
    _tk_manager = ""
    _tk_box: tuple[int, int, int, int] | None = None  # x, y, width and height in its parent

    def __init_subclass__(cls) -> None:
        if not cls.__module__.startswith(__package__):
            loop.watch(cls)

    def _tk_start(self, application: Application, path: str) -> None:
        self.tk, self._w, self.children = application, path, {}
        self._tk_settings: dict[str, Any] = {}
        self._tk_placement: dict[str, Any] = {}
        self._tk_managed: list[Misc] = []
        self._tk_child_counts: dict[str, int] = {}
        self._tk_propagates = True
        self._tk_bindtags: tuple[str, ...] = ()
        application.widgets[path] = self

    def __str__(self) -> str:
        return self._w

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__qualname__} object {self._w}>"

    def _tk_require(self, command: str = "") -> None:
        """Fail as Tk does if the widget is gone. With no command, it is the widget's own."""
        if not self._tk_destroyed:
            return
        if not command:
            raise TclError(f'invalid command name "{self._w}"')
        self._tk_require_application(command)
        raise TclError(f'bad window path name "{self._w}"')

    def _tk_require_application(self, command: str) -> None:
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
        if self._tk_destroyed:
            return self._tk_require_application("destroy")
        journal.catch_up()  # a closed window keeps its last look
        self._tk_tear_down()
        self.winfo_toplevel()._tk_changed()

    def _tk_tear_down(self) -> None:
        if self._tk_surface:
            self._tk_surface.close()
        for child in list(self.children.values()):
            child._tk_tear_down()
        self._tk_destroyed = True
        self._tk_fire(Pattern("Destroy"))
        self.tk.widgets.pop(self._w, None)
        self.tk.bindings.pop(self._w, None)
        if self.master is not None:
            self.master.children.pop(self._w.rpartition(".")[2], None)
            if self in self.master._tk_managed:
                self.master._tk_managed.remove(self)

    # Options

    def configure(self, cnf: Any = None, **keywords: Any) -> Any:
        self._tk_require()
        if isinstance(cnf, str):
            default = TABLE.defaults[self._tk_class][name := options.full_name(self._tk_class, cnf)]
            return (name, name, name.title(), default, Misc.cget(self, name))
        if cnf is None and not keywords:
            return {name: Misc.configure(self, name) for name in TABLE.defaults[self._tk_class]}
        journal.count_call()
        self._tk_configure(tcl.merged(cnf, keywords))
        return None

    config = configure

    def _tk_configure(self, given: dict[str, Any]) -> None:
        checked = self._tk_settings if self._tk_keeps_good_options else {}
        for name, value in given.items():
            if value is not None:
                name = options.full_name(self._tk_class, name)
                checked[name] = options.checked(self._tk_class, name, value)
        self._tk_settings.update(checked)
        self._tk_changed()

    def _tk_changed(self) -> None:
        """Its look, size or place may be new."""
        if self._tk_surface:
            self._tk_surface.refresh()
        self.winfo_toplevel()._tk_lay_out_later()

    def cget(self, key: str) -> Any:
        self._tk_require()
        return self._tk_setting(options.full_name(self._tk_class, "" + key))

    __getitem__ = cget

    def __setitem__(self, key: str, value: object) -> None:
        Misc.configure(self, {key: value})

    def keys(self) -> list[str]:
        return list(TABLE.defaults[self._tk_class])

    def _tk_setting(self, name: str) -> Any:
        if name in self._tk_settings:
            return self._tk_settings[name]
        return options.default(self._tk_class, name)

    def _tk_colour(self, name: str) -> str:
        return colour(self._tk_setting(name) or options.default(self._tk_class, name))

    def _tk_pixels(self, name: str) -> int:
        return tcl.pixels(self._tk_setting(name))

    def _tk_border(self) -> int:
        return max(0, self._tk_pixels("borderwidth")) + max(
            0, self._tk_pixels("highlightthickness")
        )

    def _tk_own_size(self) -> tuple[int, int]:
        """The size that it asks for when it does not fit itself around other widgets."""
        return self._tk_pixels("width"), self._tk_pixels("height")

    def _tk_surface_size(self) -> tuple[int, int]:
        return self._tk_box[2:] if self._tk_box else self._tk_own_size()

    def _tk_desktop_position(self) -> tuple[int, int]:
        x, y = self._tk_box[:2] if self._tk_box else (0, 0)
        left, top = (0, 0) if self is self.winfo_toplevel() else self.master._tk_desktop_position()
        return left + x, top + y

    def _tk_look(self) -> Item | None:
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
        return loop.add_timer(seconds, lambda: self._tk_destroyed or self.tk.run(func, *arguments))

    def after_idle(self, func: Callable[..., object], *arguments: object) -> Any:
        return self.after("idle", func, *arguments)

    def after_cancel(self, id: str) -> None:
        if not id:
            raise ValueError("id must be a valid identifier returned from after or after_idle")
        loop.timers.pop(id, None)

    def wait_window(self, window: "Misc | None" = None) -> None:
        awaited = self if window is None else window
        awaited._tk_require("tkwait")
        loop.run_until(lambda: awaited._tk_destroyed)

    def wait_variable(self, name: Any) -> None:
        writes = name._writes
        loop.run_until(lambda: name._writes != writes)

    waitvar = wait_variable

    def wait_visibility(self, window: "Misc | None" = None) -> None:
        loop.update()

    # Bindings and focus

    def bind(self, sequence: str | None = None, func: Any = None, add: object = None) -> Any:
        self._tk_require("bind")
        return self.tk.bindings[self._w].bind(sequence, func, add)

    def unbind(self, sequence: str, funcid: str | None = None) -> None:
        self._tk_require("bind")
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
            usual = (self._w, self._tk_class, self.winfo_toplevel()._w, "all")
            return self._tk_bindtags or tuple(dict.fromkeys(usual))
        self._tk_bindtags = tuple(map(str, tagList))
        return None

    def event_generate(self, sequence: str, **fields: Any) -> None:
        self._tk_require("event")
        pattern = bindings.parse(sequence)
        pattern = pattern._replace(detail=fields.pop("keysym", pattern.detail))
        if fields.pop("warp", False):
            unsupported("moving the mouse pointer")
        target = self.winfo_toplevel()._tk_key_target() if pattern.kind.startswith("Key") else self
        if fields.pop("when", "now") == "now":
            target._tk_fire(pattern, **fields)
        else:
            loop.add_timer(0, lambda: target._tk_fire(pattern, **fields))

    def _tk_fire(self, pattern: Pattern, **fields: Any) -> None:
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
        left, top = self._tk_desktop_position()
        event.x_root, event.y_root = left + event.x, top + event.y
        self._tk_fire_items(pattern, event)
        for tag in Misc.bindtags(self):
            if tag == self._tk_class:
                self._tk_react(pattern, event)
            for handler in (
                self.tk.bindings[tag].matching(pattern) if tag in self.tk.bindings else ()
            ):
                if self.tk.run(handler, event) == "break":
                    return
            if self._tk_destroyed and pattern.kind != "Destroy":
                return

    def _tk_fire_items(self, pattern: Pattern, event: Event) -> None:
        """A canvas hands the event to its items first."""

    def _tk_react(self, pattern: Pattern, event: Event) -> None:
        """What Tk's own bindings make this class of widget do."""

    def focus_set(self) -> None:
        self._tk_require("focus")
        old, self.tk.focus = self.tk.focus, self
        self.winfo_toplevel()._tk_focus = self
        for widget, kind in ((old, "FocusOut"), (self, "FocusIn")):
            if old is not self and widget is not None:
                widget._tk_notify(kind)

    focus = focus_force = focus_set

    def _tk_notify(self, kind: str, **fields: Any) -> None:
        """Send an event of the window system's at the next update, if anything listens for it."""
        pattern = Pattern(kind)
        if any(table.matching(pattern) for table in self.tk.bindings.values()):
            loop.add_timer(
                0, lambda: None if self._tk_destroyed else self._tk_fire(pattern, **fields)
            )

    def focus_get(self) -> "Misc | None":
        focus = self.tk.focus
        return None if focus is None or focus._tk_destroyed else focus

    def clipboard_clear(self) -> None:
        self.tk.clipboard = ""

    def clipboard_append(self, string: object) -> None:
        self.tk.clipboard += tcl.text(string)

    def clipboard_get(self) -> str:
        return self.tk.clipboard

    def _tk_leave_to_the_desktop(self, *arguments: object, **keywords: object) -> None:
        """Sounds, grabs and the order of windows change nothing that a recording shows."""
        self._tk_require("raise")

    bell = lift = tkraise = lower = grab_set = grab_release = _tk_leave_to_the_desktop
