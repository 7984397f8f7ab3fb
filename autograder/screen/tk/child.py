"""Widgets that live inside another: how they are made, placed and measured."""

from typing import Any

from autograder.screen.journal import journal, unsupported
from autograder.screen.tk import layout, tcl
from autograder.screen.tk.application import default_root
from autograder.screen.tk.colours import colour
from autograder.screen.tk.styles import ANCHORS
from autograder.screen.tk.tcl import TclError
from autograder.screen.tk.widget import Misc

SCREEN_WIDTH, SCREEN_HEIGHT = 1920, 1080
_PADS = "ipadx ipady padx pady"
_SHARES = "relheight relwidth relx rely"
_OPTIONS = {
    "pack": f"after anchor before expand fill in {_PADS} side".split(),
    "grid": f"column columnspan in {_PADS} row rowspan sticky".split(),
    "place": f"anchor bordermode height in {_SHARES} width x y".split(),
}
_CHOICES = {
    "anchor": ("anchor", ANCHORS),
    "side": ("side", ("top", "bottom", "left", "right")),
    "fill": ("fill style", ("none", "x", "y", "both")),
}


class Measured(Misc):
    """The winfo_ methods. Like Tk's, they know a widget's size only after an update."""

    def _tk_place_now(self) -> layout.Place:
        self._tk_require("winfo")
        return self._tk_box or (0, 0, 1, 1)

    def winfo_x(self) -> int:
        return self._tk_place_now()[0]

    def winfo_y(self) -> int:
        return self._tk_place_now()[1]

    def winfo_width(self) -> int:
        return self._tk_place_now()[2]

    def winfo_height(self) -> int:
        return self._tk_place_now()[3]

    def winfo_geometry(self) -> str:
        return "{2}x{3}+{0}+{1}".format(*self._tk_place_now())

    def winfo_rootx(self) -> int:
        return self._tk_desktop_position()[0]

    def winfo_rooty(self) -> int:
        return self._tk_desktop_position()[1]

    def winfo_reqwidth(self) -> int:
        self._tk_require("winfo")
        return layout.wanted_size(self)[0]

    def winfo_reqheight(self) -> int:
        self._tk_require("winfo")
        return layout.wanted_size(self)[1]

    def winfo_screenwidth(self) -> int:
        return SCREEN_WIDTH

    def winfo_screenheight(self) -> int:
        return SCREEN_HEIGHT

    def winfo_pointerxy(self) -> tuple[int, int]:
        return self.tk.pointer

    def winfo_pointerx(self) -> int:
        return self.tk.pointer[0]

    def winfo_pointery(self) -> int:
        return self.tk.pointer[1]

    def winfo_exists(self) -> int:
        self._tk_require_application("winfo")
        return int(not self._tk_destroyed)

    def winfo_ismapped(self) -> int:
        self._tk_require("winfo")
        return int(self._tk_box is not None and self.winfo_toplevel()._tk_state == "normal")

    winfo_viewable = winfo_ismapped

    def winfo_children(self) -> list[Misc]:
        return list(self.children.values())

    def winfo_class(self) -> str:
        return self._tk_class

    def winfo_name(self) -> str:
        return self._w.rpartition(".")[2] or "tk"

    def winfo_parent(self) -> str:
        return "" if self.master is None else str(self.master._w)

    def winfo_manager(self) -> str:
        return self._tk_manager

    def winfo_pixels(self, number: object) -> int:
        return tcl.pixels(number)

    def winfo_fpixels(self, number: object) -> float:
        return tcl.distance(number)

    def winfo_rgb(self, color: object) -> tuple[int, ...]:
        self._tk_require("winfo")
        return tuple(part * 257 for part in bytes.fromhex(colour(tcl.text(color))[1:]))

    def pack_propagate(self, flag: object = None) -> bool | None:
        if flag is None:
            return self._tk_propagates
        self._tk_propagates = tcl.boolean(flag)
        self._tk_changed()
        return None

    propagate = grid_propagate = pack_propagate

    def grid_columnconfigure(self, index: object, cnf: Any = None, **keywords: object) -> None:
        """Weights share out the room gained by resizing, and scripted input resizes nothing."""
        self._tk_require("grid")

    columnconfigure = rowconfigure = grid_rowconfigure = grid_columnconfigure

    def pack_slaves(self) -> list[Misc]:
        return list(self._tk_managed)

    slaves = place_slaves = pack_slaves


class BaseWidget(Measured):
    def __init__(self, master: Any = None, cnf: Any = None, **keywords: Any) -> None:
        given = dict(tcl.merged(cnf, keywords))
        self.master = default_root() if master is None else master
        application = self.master.tk
        if self.master._tk_destroyed:
            self.master._tk_require(self._tk_class.lower())
        journal.count_call()
        kind = type(self).__name__.lower()
        count = self.master._tk_child_counts[kind] = self.master._tk_child_counts.get(kind, 0) + 1
        self._name = given.pop("name", None) or f"!{kind}{count if count > 1 else ''}"
        self.widgetName = self._tk_class.lower()
        self._tk_start(application, f"{self.master._w.removesuffix('.')}.{self._name}")
        self._tk_configure(given)
        self.master.children[self._name] = self


class Widget(BaseWidget):
    def _tk_manage(self, manager: str, given: dict[str, Any]) -> None:
        self._tk_require(manager)
        placement = dict(self._tk_placement) if manager == self._tk_manager else {}
        for name, value in given.items():
            if value is not None:
                name = tcl.choice(
                    "option", f"-{name.rstrip('_')}", [f"-{o}" for o in _OPTIONS[manager]]
                )[1:]
                placement[name] = self._tk_checked(manager, name, value)
        others = [other for other in self.master._tk_managed if other is not self]
        rival = {"pack": "grid", "grid": "pack"}.get(manager)
        if any(other._tk_manager == rival for other in others):
            raise TclError(
                f"cannot use geometry manager {manager} inside {self.master._w}"
                f" which already has slaves managed by {rival}"
            )
        if manager == "grid" and "row" not in placement:
            rows = [
                other._tk_placement["row"] + 1 for other in others if other._tk_manager == "grid"
            ]
            placement["row"] = max(rows, default=0)
        self._tk_manager, self._tk_placement = manager, placement
        if self not in self.master._tk_managed:
            self.master._tk_managed.append(self)
        if self._tk_surface:
            self._tk_surface.open()
        self._tk_changed()

    def _tk_checked(self, manager: str, name: str, value: Any) -> Any:
        if name in ("after", "before", "in") and value is not self.master:
            unsupported(f"the {name} option of {manager}")
        if name in _CHOICES:
            return tcl.choice(_CHOICES[name][0], tcl.text(value), _CHOICES[name][1])
        if name.startswith(("row", "column")):
            return tcl.integer(value)
        if name == "expand":
            return tcl.boolean(value)
        if name not in ("sticky", "bordermode", "in"):
            for word in tcl.split(tcl.text(value)) or [""]:
                tcl.distance(word)
        return value

    def pack_configure(self, cnf: Any = None, **keywords: Any) -> None:
        self._tk_manage("pack", tcl.merged(cnf, keywords))

    def grid_configure(self, cnf: Any = None, **keywords: Any) -> None:
        self._tk_manage("grid", tcl.merged(cnf, keywords))

    def place_configure(self, cnf: Any = None, **keywords: Any) -> None:
        self._tk_manage("place", tcl.merged(cnf, keywords))

    def grid_remove(self) -> None:
        if self in self.master._tk_managed:
            self.master._tk_managed.remove(self)
            self._tk_box = None
            self._tk_changed()

    def pack_forget(self) -> None:
        self.grid_remove()
        self._tk_manager = ""

    pack, grid, place = pack_configure, grid_configure, place_configure
    forget = grid_forget = place_forget = pack_forget


class Frame(Widget):
    _tk_class = "Frame"
