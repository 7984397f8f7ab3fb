"""Top-level windows."""

import re
import sys
from types import TracebackType
from typing import Any

from autograder.screen.journal import journal, unsupported
from autograder.screen.tk import layout, tcl
from autograder.screen.tk.application import Application, default_root
from autograder.screen.tk.child import BaseWidget, Measured
from autograder.screen.tk.showing import show_widgets
from autograder.screen.tk.surface import open_surfaces
from autograder.screen.tk.tcl import TclError
from autograder.screen.tk.widget import Misc


class Wm(Measured):
    _tk_class = "Toplevel"
    _tk_title = "tk"
    _tk_state = "normal"
    _tk_focus: Misc | None = None
    _tk_on_close: Any = None
    _tk_fixed_size: tuple[int, int] | None = None
    _tk_position = (0, 0)
    _tk_resizable = (1, 1)

    def winfo_toplevel(self) -> "Wm":
        return self

    def _tk_own_size(self) -> tuple[int, int]:
        return self._tk_pixels("width") or 200, self._tk_pixels("height") or 200

    def _tk_key_target(self) -> Misc:
        return self if self._tk_focus is None or self._tk_focus._tk_destroyed else self._tk_focus

    def _tk_lay_out_later(self) -> None:
        journal.deferred[self._tk_lay_out] = None

    def _tk_lay_out(self, may_wait: bool) -> None:
        if not self._tk_destroyed:
            layout.arrange(
                self, self._tk_position + (self._tk_fixed_size or layout.wanted_size(self))
            )
            show_widgets(self)

    def title(self, string: object = None) -> str:
        self._tk_require("wm")
        if string is None:
            return self._tk_title
        self._tk_title = tcl.text(string)
        for surface in open_surfaces.values():
            if surface.owner.winfo_toplevel() is self:
                surface.refresh()
        return ""

    def geometry(self, newGeometry: object = None) -> str:
        self._tk_require("wm")
        if newGeometry is None:
            return self.winfo_geometry()
        source = tcl.text(newGeometry)
        match = re.fullmatch(r"=?(?:(\d+)x(\d+))?(?:[+-](-?\d+)[+-](-?\d+))?", source)
        if not match:
            raise TclError(f'bad geometry specifier "{source}"')
        if match[1] or not source:
            self._tk_fixed_size = (int(match[1]), int(match[2])) if source else None
        if match[3]:
            self._tk_position = (int(match[3]), int(match[4]))
        self._tk_changed()
        return ""

    def protocol(self, name: str | None = None, func: object = None) -> None:
        self._tk_require("wm")
        if name == "WM_DELETE_WINDOW" and func is not None:
            self._tk_on_close = func

    def resizable(self, width: object = None, height: object = None) -> Any:
        self._tk_require("wm")
        if width is None:
            return self._tk_resizable
        self._tk_resizable = (tcl.boolean(width), tcl.boolean(height or 0))
        return ""

    def state(self, newstate: str | None = None) -> str:
        self._tk_require("wm")
        if newstate is None:
            return self._tk_state
        self._tk_state = tcl.choice(
            "argument", newstate, ("normal", "iconic", "withdrawn", "zoomed")
        )
        self._tk_changed()
        return ""

    def withdraw(self) -> str:
        return Wm.state(self, "withdrawn")

    def iconify(self) -> str:
        return Wm.state(self, "iconic")

    def deiconify(self) -> str:
        return Wm.state(self, "normal")

    def _tk_decorate(self, *arguments: object, **keywords: object) -> str:
        """The frame, icon and limits that the desktop gives a window are not recorded."""
        self._tk_require("wm")
        return ""

    iconbitmap = iconphoto = iconname = overrideredirect = transient = _tk_decorate

    def attributes(self, *arguments: object, **keywords: object) -> str:
        if len(arguments) < 2 and not keywords:
            unsupported("asking for a window's attributes or size limits")
        return self._tk_decorate()

    minsize = maxsize = aspect = attributes


for _name in [name for name in vars(Wm) if not name.startswith(("_", "winfo"))]:
    setattr(Wm, f"wm_{_name}", getattr(Wm, _name))


class Toplevel(Wm, BaseWidget):
    def __init__(self, master: Any = None, cnf: Any = None, **keywords: Any) -> None:
        master = default_root() if master is None else master
        self._tk_title = master.tk.root._tk_title
        BaseWidget.__init__(self, master, cnf, **keywords)


class Tk(Wm):
    def __init__(
        self,
        screenName: object = None,
        baseName: object = None,
        className: str = "Tk",
        useTk: bool = True,
        sync: bool = False,
        use: object = None,
    ) -> None:
        self.master = None
        self._tk_start(Application(self), ".")
        number = len(Application.alive)
        self._tk_title = className[:1].lower() + className[1:] + f" #{number}" * (number > 1)
        self._tk_changed()

    def __getattr__(self, name: str) -> Any:
        # As in tkinter, the root answers for its interpreter.
        if name in ("call", "eval", "dooneevent", "splitlist"):
            return getattr(self.tk, name)
        message = f"'{type(self).__name__}' object has no attribute '{name}'"
        raise AttributeError(message, name=name, obj=self)

    def _tk_tear_down(self) -> None:
        super()._tk_tear_down()
        self.tk.end()

    def report_callback_exception(
        self, exc: type[BaseException], val: BaseException, tb: TracebackType | None
    ) -> None:
        import os
        import traceback

        report = traceback.TracebackException(exc, val, tb)
        ours = os.path.dirname(os.path.dirname(__file__))
        report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
        print("Exception in Tkinter callback", file=sys.stderr)
        print(*report.format(), sep="", end="", file=sys.stderr)
