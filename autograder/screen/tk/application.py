"""What one Tk() shares among its widgets: names, bindings, focus and calling back."""

import sys
from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn

from autograder.screen.journal import unsupported
from autograder.screen.loop import loop
from autograder.screen.tk import tcl
from autograder.screen.tk.bindings import Bindings

if TYPE_CHECKING:
    from autograder.screen.tk.widget import Misc
    from autograder.screen.tk.windows import Tk


class Application:
    """A widget's `tk` attribute."""

    default: ClassVar["Application | None"] = None
    alive: ClassVar[list["Application"]] = []
    _quitting: ClassVar[bool] = False
    _exit: ClassVar[SystemExit | None] = None

    def __init__(self, root: "Tk") -> None:
        self.root = root
        self.widgets: dict[str, Misc] = {}
        self.bindings: dict[str, Bindings] = defaultdict(Bindings)  # by path, class or "all"
        self.focus: Misc | None = None
        self.clipboard = ""
        self.typed = ""  # the last few characters
        self.pointer = (0, 0)  # on the desktop
        Application.alive.append(self)
        Application.default = Application.default or self

    @staticmethod
    def abandon_all() -> None:
        """Drop every application, and make any widget that outlives it unable to draw."""
        for application in Application.alive:
            for widget in application.widgets.values():
                widget._tk_destroyed = True
        Application.alive.clear()
        Application.default, Application._quitting, Application._exit = None, False, None

    def __reduce__(self) -> NoReturn:
        raise TypeError("cannot pickle '_tkinter.tkapp' object")  # also stops deepcopy

    def end(self) -> None:
        Application.alive.remove(self)
        if Application.default is self:
            Application.default = None

    def run(self, callback: Callable[..., object], *arguments: object) -> object:
        """Call the program back. As in tkinter, an error is printed and the program goes on."""
        try:
            return callback(*arguments)
        except SystemExit as request:
            Application._exit = request  # tkinter acts on it only in mainloop
        except Exception as error:
            trace = error.__traceback__
            self.root.report_callback_exception(type(error), error, trace and trace.tb_next)
        return None

    @staticmethod
    def mainloop(n: int = 0) -> None:
        Application._quitting = False
        loop.run_until(
            lambda: bool(Application._quitting or Application._exit or not Application.alive)
        )
        Application._quitting = False
        if request := Application._exit:
            Application._exit = None
            raise request

    @staticmethod
    def quit() -> None:
        Application._quitting = True

    def dooneevent(self, flags: int = 0) -> int:
        had_work = bool(loop.inputs)
        loop.update()
        return int(had_work)

    def call(self, *words: object) -> Any:
        command = tcl.text(tcl.flatten(words)[:2])
        if command == "tk windowingsystem":
            return "x11"
        if command == "info patchlevel":
            return "8.6.13"
        unsupported(f"the Tcl command {command[:60]}")

    def _interpret(self, *arguments: object) -> NoReturn:
        unsupported("running Tcl code")

    eval = evalfile = createcommand = interpaddr = createfilehandler = _interpret
    getvar = setvar = globalgetvar = globalsetvar = _interpret
    getint = staticmethod(tcl.integer)
    getdouble = staticmethod(tcl.real)
    getboolean = staticmethod(tcl.boolean)

    def splitlist(self, value: object) -> tuple[object, ...]:
        return tuple(value if isinstance(value, tuple | list) else tcl.split(tcl.text(value)))


def default_root(to_do: str = "") -> "Tk":
    """The first Tk(). Widgets make one if there is none; what is named by `to_do` cannot."""
    if Application.default:
        return Application.default.root
    if to_do:
        raise RuntimeError(f"Too early to {to_do}: no default root window")
    root: Tk = sys.modules["tkinter"].Tk()
    return root
