"""Runs a program, and prints the calls of its functions and methods as the code of a check.

A copy of this file runs in the program's own process, so it imports nothing from labkit. It
prints, so that each call has its place among the clicks and keys of the recording.
"""

import dis
import inspect
import json
import math
import os
import runpy
import sys
from collections import Counter
from types import FrameType
from typing import Any

PREFIX = "\x1ecall "
_MOST_CALLS = 40  # of one function, with different arguments
_MOST_LOOKS = 400  # at one function's calls
_MOST_EVENTS = 1_000_000
_MOST_EARLIER = 5
_LONGEST_CODE = 400
_SHAPES = {
    "Circle": ("getCenter", "getRadius"),
    "Line": ("getP1", "getP2"),
    "Oval": ("getP1", "getP2"),
    "Rectangle": ("getP1", "getP2"),
    "Polygon": ("getPoints",),
    "Text": ("getAnchor", "getText"),
}
_ODD_PARAMETERS = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR


class CannotWrite(Exception):
    """No code in a check can make this value."""


class Tracer:
    def __init__(self, files: list[str]) -> None:
        self._files = {os.path.abspath(file) for file in files}
        self._window = ""  # the code that opens a window like the last one seen
        self._open: dict[FrameType, dict[str, Any]] = {}  # the calls under way
        self._objects: dict[int, tuple[object, list[str]]] = {}  # the calls that made each as it is
        self._seen: set[str] = set()
        self._looks: Counter[object] = Counter()
        self._kept: Counter[object] = Counter()
        self._events = 0

    def run(self, main: str) -> None:
        sys.addaudithook(_notice_files)
        sys.setprofile(self._notice)
        try:
            runpy.run_path(os.path.abspath(main), run_name="__main__")
        finally:
            sys.setprofile(None)

    def _notice(self, frame: FrameType, event: str, result: Any) -> None:
        self._events += 1
        if self._events > _MOST_EVENTS:
            sys.setprofile(None)
        elif event == "call" and frame.f_code.co_filename in self._files:
            self._looks[frame.f_code] += 1
            if self._looks[frame.f_code] <= _MOST_LOOKS:
                self._enter(frame)
        elif event == "return" and frame in self._open:
            self._leave(frame, result)
        elif event == "return" and frame.f_code.co_name in ("setCoords", "__init__"):
            made = frame.f_locals.get("self")
            if _is_a(made, "GraphWin") and hasattr(made, "trans"):
                self._window = _window_code(made)
                _tell({"window": self._window})

    def _enter(self, frame: FrameType) -> None:
        code = frame.f_code
        names = code.co_varnames[: code.co_argcount]
        values = {name: frame.f_locals.get(name) for name in names}
        owner = values[names[0]] if names else None
        kinds = [kind for kind in type(owner).__mro__ if _runs(vars(kind), frame)]
        if kinds:
            del values[names[0]]
            call: dict[str, Any] = {"step": kinds[0].__name__, "method": code.co_name}
            if any(other["owner"] is owner for other in self._open.values()):
                return  # the object's own business
        elif _runs(frame.f_globals, frame):
            call, owner = {"step": code.co_name, "method": ""}, frame
        else:
            return
        try:
            call |= self._describe(frame, call["method"], owner, values)
        except CannotWrite as trouble:
            call["trouble"] = str(trouble)
        key = json.dumps(call)
        if key not in self._seen and self._kept[code] < _MOST_CALLS:
            self._seen.add(key)
            self._kept[code] += 1
            call["number"] = len(self._seen)
            _tell(call)
        before = {name: _pattern(value) for name, value in values.items()}
        self._open[frame] = call | {"owner": owner, "values": values, "before": before}
        self._open[frame]["state"] = _state_of(owner)

    def _describe(
        self, frame: FrameType, method: str, owner: object, values: dict[str, Any]
    ) -> dict[str, Any]:
        if frame.f_code.co_flags & _ODD_PARAMETERS or frame.f_code.co_kwonlyargcount:
            raise CannotWrite("has parameters with * or uses yield")
        arguments = {name: self._code(value) for name, value in values.items()}
        if any(len(code) > _LONGEST_CODE for code in arguments.values()):
            raise CannotWrite("is given values that are too long to write in a check")
        story = [f"student.{type(owner).__name__}"] if method == "__init__" else []
        if method and not story:
            story = self._story_of(owner)
            if not 0 < len(story) <= 1 + _MOST_EARLIER:
                raise CannotWrite("is called on an object that I cannot make again in a few lines")
        return {"arguments": arguments, "story": story, "window": self._window}

    def _leave(self, frame: FrameType, result: Any) -> None:
        call = self._open.pop(frame)
        owner, method = call["owner"], call["method"]
        if not dis.opname[frame.f_code.co_code[frame.f_lasti]].startswith("RETURN"):
            return  # it raised an exception
        if method and (result is None or _state_of(owner) != call["state"]):
            story = []
            if "trouble" not in call:
                arguments = ", ".join(call["arguments"].values())
                if method == "__init__":
                    story = [f"{call['story'][0]}({arguments})"]
                else:
                    story = [*call["story"], f"{method}({arguments})"]
            self._objects[id(owner)] = owner, story
        if "number" in call:
            after = {name: _pattern(value) for name, value in call["values"].items()}
            changed = {name: code for name, code in after.items() if code != call["before"][name]}
            facts = {"result": _pattern(result), "result_class": type(result).__name__}
            is_undrawn = type(result).__name__ in _SHAPES and not getattr(result, "canvas", True)
            _tell({"number": call["number"], "changed": changed, "is_undrawn": is_undrawn} | facts)

    def _story_of(self, owner: object) -> list[str]:
        """The code that makes it, and then the calls that have changed it. Empty if unknown."""
        if id(owner) in self._objects:
            return self._objects[id(owner)][1]
        kind = type(owner)
        has_constructor = any("__init__" in vars(base) for base in kind.__mro__[:-1])
        if has_constructor or kind.__module__ == "builtins":
            return []
        return [f"student.{kind.__name__}()"]

    def _code(self, value: Any, depth: int = 0) -> str:
        """Code that makes the value again."""
        kind = type(value).__name__
        if _is_simple(value):
            return repr(value)
        if type(value) in (list, tuple, set, dict) and depth < 6 and len(value) <= _LONGEST_CODE:
            return _container(value, lambda part: self._code(part, depth + 1))
        if _is_a(value, "GraphWin"):
            self._window = _window_code(value)
            return "window"
        if self._story_of(value):
            return self._story_of(value)[0]
        if kind == "Point":
            return _point(value)
        if kind not in _SHAPES or not _is_a(value, "GraphicsObject"):
            raise CannotWrite(f"is given a value of type {kind}, which a check cannot make")
        parts = [self._code(getattr(value, getter)()) for getter in _SHAPES[kind]]
        made = f"student.make({kind!r}, {', '.join(parts)})"
        return f"{made}.draw({self._code(value.canvas)})" if value.canvas else made


def _notice_files(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and isinstance(arguments[0], str | os.PathLike):
        name = os.path.relpath(arguments[0]).replace(os.sep, "/")
        if not name.startswith("../") and not name.endswith((".py", ".pyc")):
            _tell({"file": name, "is_written": bool(arguments[2] & (os.O_WRONLY | os.O_TRUNC))})


def _pattern(value: Any, depth: int = 0) -> str:
    """Code for `to_be_like`, where ... stands for any object."""
    if type(value) is float and math.isfinite(value):
        return repr(float(f"{value:.9g}"))
    if _is_simple(value):
        return repr(value)
    if type(value).__name__ == "Point" and _is_a(value, "GraphicsObject"):
        return _point(value)
    if type(value) in (list, tuple, set, dict) and depth < 6 and len(value) <= _LONGEST_CODE:
        return _container(value, lambda part: _pattern(part, depth + 1))
    return "..."


def _container(value: Any, write: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{write(key)}: {write(value[key])}" for key in value) + "}"
    parts = [write(part) for part in value]
    if isinstance(value, set):
        return "{" + ", ".join(sorted(parts)) + "}" if parts else "set()"
    if isinstance(value, list):
        return f"[{', '.join(parts)}]"
    return f"({parts[0]},)" if len(parts) == 1 else f"({', '.join(parts)})"


def _is_simple(value: Any) -> bool:
    if type(value) is float:
        return math.isfinite(value)
    return value is None or type(value) in (bool, str) or (type(value) is int and abs(value) < 1e99)


def _is_a(value: Any, name: str) -> bool:
    return any(kind.__name__ == name for kind in type(value).__mro__)


def _runs(names: Any, frame: FrameType) -> bool:
    """Is the frame's function the one of its name in this class or module?"""
    return getattr(names.get(frame.f_code.co_name), "__code__", None) is frame.f_code


def _state_of(owner: object) -> list[str]:
    return [_pattern(value) for value in getattr(owner, "__dict__", {}).values()]


def _point(point: Any) -> str:
    return f"student.point({point.x:.10g}, {point.y:.10g})"


def _window_code(window: Any) -> str:
    scale = window.trans
    if not scale:
        return f"student.window({window.width}, {window.height})"
    right = scale.xbase + scale.xscale * (window.width - 1)
    bottom = scale.ybase - scale.yscale * (window.height - 1)
    coords = ", ".join(
        f"{round(side, 9):.10g}" for side in (scale.xbase, bottom, right, scale.ybase)
    )
    return f"student.window({window.width}, {window.height}, coords=({coords}))"


def _tell(facts: dict[str, Any]) -> None:
    sys.stdout.write(f"{PREFIX}{json.dumps(facts)}\n")  # in one piece, so that it is one event
