"""Turns an exception into facts about the student's own code. checks/ puts them into words."""

import os
import re
import sys
from collections import deque
from collections.abc import Iterator
from types import CodeType, FrameType

from autograder.runner.protocol import Place, Raised
from autograder.runner.spelling import likely_name
from autograder.runner.values import clean
from autograder.screen import colour_names

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")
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
            raised.library_call = _signature(frames[own[-1] + 1][0])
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
    if not _LIBRARY.search(code.co_filename):
        return ""
    name = type(frame.f_locals.get("self")).__name__ if code.co_name == "__init__" else code.co_name
    parameters = [each for each in code.co_varnames[: code.co_argcount] if each != "self"]
    return f"{name}({', '.join(parameters)})"


def _name_the_unknown(raised: Raised, error: BaseException, frame: FrameType) -> None:
    known: list[str] = []
    if colour := re.search(r'(?:unknown|invalid) color name "(.*)"', raised.message):
        raised.name, known = colour[1], colour_names()
    elif isinstance(error, ModuleNotFoundError):
        raised.name = clean(error.name or "")
        known = ["graphics", "graphics_ext", *sys.stdlib_module_names]
    elif isinstance(error, ImportError) and (wanted := re.search(r"name '(\w+)'", raised.message)):
        raised.name, raised.owner = wanted[1], clean(error.name or "")
        known = dir(sys.modules.get(error.name or ""))
    elif isinstance(error, AttributeError) and error.name:
        raised.name, raised.owner = clean(error.name), type(error.obj).__name__
        known = [name for name in dir(error.obj) if not name.startswith("_")]
    elif type(error) is NameError and error.name:
        raised.name = clean(error.name)
        known = [*frame.f_locals, *frame.f_globals, *frame.f_builtins]
    raised.suggestion = clean(likely_name(raised.name, known))
