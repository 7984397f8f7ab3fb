"""Turns an exception into facts about the student's own code. checks/ puts them into words."""

import os
import re
import sys
from collections import deque
from collections.abc import Iterator
from types import CodeType, FrameType, ModuleType

from autograder.runner.protocol import Place, Raised
from autograder.runner.spelling import likely_name, one_slip_from
from autograder.runner.values import clean
from autograder.screen import colour_names

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
_MOST_METHODS = 14
_LIBRARY = re.compile(r"(^|[\\/])graphics(_ext)?(\.py$|[\\/])")


class Tracer:
    def __init__(self, folder: str, given: tuple[str, ...]) -> None:
        self._prefix, self._given = folder + os.sep, set(map(os.path.normpath, given))

    def owns(self, file: str) -> bool:
        """Did the student write it? Their copy of graphics.py does not count."""
        name = file.removeprefix(self._prefix)
        return name != file and name not in self._given and not _LIBRARY.search(name)

    def place(self, frame: FrameType | None) -> Place:
        """The innermost line of the student's on the way to this frame."""
        while frame and not self.owns(frame.f_code.co_filename):
            frame = frame.f_back
        return self._place(frame.f_code, frame.f_lineno) if frame else Place()

    def _place(self, code: CodeType, line: int | None) -> Place:
        return Place(self._relative(code.co_filename), line or code.co_firstlineno, code.co_name)

    def _relative(self, text: str) -> str:
        return clean(text.replace(self._prefix, ""))

    def describe(self, error: BaseException) -> Raised:
        frames = list(deque(_frames(error), maxlen=100))  # an endless recursion has many more
        own = [at for at, (frame, _) in enumerate(frames) if self.owns(frame.f_code.co_filename)]
        trace = [self._place(frames[at][0].f_code, frames[at][1]) for at in own[-8:]]
        raised = Raised(type(error).__name__, self._relative(text_of(error, str)), trace)
        if own and own[-1] + 1 < len(frames):
            callee = frames[own[-1] + 1][0]
            file = callee.f_code.co_filename
            if _LIBRARY.search(file) or file.startswith(self._prefix):  # or a file of the lab's
                raised.library_call = _signature(callee)
        elif own and type(error) is TypeError:
            raised.library_call = _miscalled(raised.message)
        if isinstance(error, SyntaxError) and self.owns(error.filename or ""):
            raised.message = self._relative(str(error.msg))
            trace.append(Place(self._relative(error.filename or ""), error.lineno or 0))
        elif frames:
            _name_the_unknown(raised, error, frames[-1][0])
        return raised


def text_of(value: object, show: type[str] | None = None) -> str:
    """repr or str, bounded, and without the addresses that differ from run to run."""
    try:
        text = (show or repr)(value)
    except Exception:
        text = f"<{type(value).__name__}>"
    return clean(_ADDRESS.sub("", text[:2000]))


def _frames(error: BaseException) -> Iterator[tuple[FrameType, int]]:
    entry = error.__traceback__
    while entry:
        yield entry.tb_frame, entry.tb_lineno
        entry = entry.tb_next


def _signature(frame: FrameType) -> str:
    code = frame.f_code
    if code.co_name.startswith("<"):  # a file that is being imported
        return ""
    name = type(frame.f_locals.get("self")).__name__ if code.co_name == "__init__" else code.co_name
    parameters = [name for name in code.co_varnames[: code.co_argcount] if name != "self"]
    return f"{name}({', '.join(parameters)})"


def _miscalled(message: str) -> str:
    """Such as "Line(p1, p2)", if a class or method of the library got too many or few values."""
    found = re.match(r"(\w+)\.(\w+)\(\) (takes|missing)", message)
    owner = found and getattr(sys.modules.get("graphics"), found[1], None)
    code = found and getattr(getattr(owner, found[2], None), "__code__", None)
    if not found or not isinstance(code, CodeType):
        return ""
    name = found[1] if found[2] == "__init__" else found[2]
    return clean(f"{name}({', '.join(code.co_varnames[1 : code.co_argcount])})")


def _methods_like(name: str, owner: object) -> list[str]:
    methods = [clean(other) for other in dir(type(owner)) if not other.startswith("_")]
    alike = [other for other in methods if other[:3] == name[:3]]
    if not alike and type(owner) is list:  # of another type, the rest would only distract
        alike = methods
    return alike if len(alike) <= _MOST_METHODS else []


def _name_the_unknown(raised: Raised, error: BaseException, frame: FrameType) -> None:
    """Say what was not found, and what it may have meant. The student's own names come first."""
    own: list[str] = []
    others: list[str] = []
    colour = re.search(r'(?:unknown|invalid) color name "(.*)"', raised.message)
    imported = re.search(r"name '(\w+)'", raised.message)
    if colour:
        raised.name, others = colour[1], colour_names()
    elif isinstance(error, ModuleNotFoundError):
        raised.name = clean(error.name or "")
        beside = os.listdir(os.path.dirname(sys.argv[0]))
        own = [name.removesuffix(".py") for name in beside if name.endswith(".py")]
        others = ["graphics", "graphics_ext", *sys.stdlib_module_names]
    elif isinstance(error, ImportError) and imported:
        raised.name, raised.owner = imported[1], clean(error.name or "")
        others = dir(sys.modules.get(error.name or ""))
    elif isinstance(error, AttributeError) and error.name:
        raised.name, raised.owner = clean(error.name), type(error.obj).__name__
        others = dir(error.obj)
        raised.alternatives = _methods_like(error.name, error.obj)
        if type(error.obj) is dict and error.name in error.obj:
            raised.suggestion = clean(f'["{error.name}"]')
            return
        for name, value in _reachable(frame).items():
            module = sys.modules.get(name)
            if module and value is not module and hasattr(module, error.name):
                raised.hidden_module = clean(name)
    elif type(error) is KeyError and error.args and isinstance(error.args[0], str):
        raised.name = clean(error.args[0])
        dicts = [value for value in _reachable(frame).values() if isinstance(value, dict)]
        own = [key for found in dicts for key in found if isinstance(key, str)]
    elif type(error) is NameError and error.name:
        raised.name = clean(error.name)
        raised.suggestion = clean(_in_full(raised.name, frame))
        raised.owner = _module_with(raised.name)
        if raised.suggestion or raised.owner:
            return
        functions = [name for name, value in frame.f_globals.items() if not isinstance(value, type)]
        own = [*frame.f_code.co_varnames, *frame.f_locals, *functions]
        others = [*own, *frame.f_globals, *frame.f_builtins]
    public = [name for name in others if not name.startswith("_")]
    raised.suggestion = clean(one_slip_from(raised.name, own) or likely_name(raised.name, public))


def _reachable(frame: FrameType) -> dict[str, object]:
    """The function's variables, and the globals that it mentions."""
    used = {
        name: frame.f_globals[name] for name in frame.f_code.co_names if name in frame.f_globals
    }
    return used | dict(frame.f_locals)


def _in_full(name: str, frame: FrameType) -> str:
    """Such as `game["score"]`, `page.pugs` or `graphics.Point`, for a name that needs its owner."""
    modules = {key: value for key, value in frame.f_globals.items() if type(value) is ModuleType}
    for owner, value in (dict(frame.f_locals) | modules).items():
        if owner.startswith(("_", ".")):
            continue
        if isinstance(value, dict) and name in value:
            return f'{owner}["{name}"]'
        is_plain = type(value) in (int, float, str, list, dict, tuple, set)
        if not is_plain and name in dir(value):
            return f"{owner}.{name}"
    return ""


def _module_with(name: str) -> str:
    """The library that the program uses, and from which it did not import this name."""
    for module in ("graphics", "graphics_ext", "random"):
        if callable(getattr(sys.modules.get(module), name, None)):
            return module
    return ""
