"""Follows one call through the student's own lines, to tell afterwards what each of them did."""

import linecache
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from autograder.runner import protocol as wire
from autograder.runner.inside.tracebacks import Tracer, text_of

_MOST_LINES = 5000  # in one call
_CALLS_IN_A_LINE = 60  # this many calls of library functions count as one line
_MOST_LOOKS = 1500  # after so many lines they are only counted
_MOST_ITEMS, _MOST_CHARACTERS = 200, 70
_DATA = (int, float, str, list, dict, set, tuple)


class TooLong(BaseException):
    """Ends a call that has run too many lines to be worth following."""


class Watcher:
    def __init__(self, tracer: Tracer, arguments: list[Any], keeps_values: bool) -> None:
        self._tracer, self._keeps_values = tracer, keeps_values
        self._arguments = {
            position: (value, text_of(value))
            for position, value in enumerate(arguments)
            if isinstance(value, list | dict | set)
        }
        self._owned: dict[str, bool] = {}  # by file name
        self._lines: dict[tuple[str, int], wire.LineRun] = {}
        self._at_start: dict[tuple[str, int], dict[str, str]] = {}
        self._changed_by: dict[int, wire.Place] = {}
        self._count = self._library_calls = 0
        self._is_whole = True

    @contextmanager
    def watching(self) -> Iterator[None]:
        sys.settrace(self._enter)
        try:
            yield
        finally:
            sys.settrace(None)

    def report(self) -> wire.Watched:
        for (file, number), line in self._lines.items():
            text = linecache.getline(file, number).replace("'", '"')
            names = {*re.findall(r"\w+", text), *re.findall(r'\w+\["\w+"\]', text)}
            variables = self._at_start[file, number]
            line.seen = {name: _cut(variables[name]) for name in variables if name in names}
        lines = list(self._lines.values())
        return wire.Watched(lines, self._changed_by, self._is_whole, self._count <= _MOST_LOOKS)

    def _enter(self, frame: FrameType, event: str, argument: object) -> Any:
        """Python calls this for each new frame, and calls what it returns for that one's lines."""
        file = frame.f_code.co_filename
        if file not in self._owned:
            self._owned[file] = self._tracer.owns(file)
        if not self._owned[file]:
            self._library_calls += 1
            return None
        if not self._keeps_values or frame.f_code.co_name.startswith("<"):  # a comprehension
            return self._count_line
        last: wire.LineRun | None = None
        before = _variables(frame) if self._count <= _MOST_LOOKS else {}

        def step(frame: FrameType, event: str, result: object) -> Any:
            nonlocal last, before
            if last and self._count <= _MOST_LOOKS:
                after = _variables(frame)
                _note_changes(last, before, after)
                before = after
                self._note_changed_arguments(last.place)
                if event == "return" and result is not None:
                    _note(last, wire.RETURNED, _shown(result))
            if event == "line":
                self._count_line(frame, event, None)
                if (file, frame.f_lineno) not in self._lines:
                    self._lines[file, frame.f_lineno] = wire.LineRun(self._tracer.place(frame))
                last = self._lines[file, frame.f_lineno]
                last.count += 1
                self._at_start[file, frame.f_lineno] = before if self._count <= _MOST_LOOKS else {}
            return step

        return step

    def _count_line(self, frame: FrameType, event: str, argument: object) -> Any:
        self._count += 1
        if self._count + self._library_calls // _CALLS_IN_A_LINE > _MOST_LINES:
            self._is_whole = False
            raise TooLong
        return self._count_line

    def _note_changed_arguments(self, place: wire.Place) -> None:
        for position, (value, at_first) in self._arguments.items():
            if position not in self._changed_by and text_of(value) != at_first:
                self._changed_by[position] = place


def _variables(frame: FrameType) -> dict[str, str]:
    """The function's variables in words. A dict's entries are there too, as `game["score"]`."""
    used = {name: frame.f_globals.get(name) for name in frame.f_code.co_names}
    values = {name: value for name, value in used.items() if isinstance(value, _DATA)}
    found = {}
    for name, value in (values | dict(frame.f_locals)).items():
        found[name] = _shown(value)
        if type(value) is dict and len(value) <= _MOST_ITEMS:
            for key, entry in value.items():
                if isinstance(key, str):
                    found[f'{name}["{key[:40]}"]'] = _shown(entry)
    return found


def _shown(value: object) -> str:
    if isinstance(value, list | dict | set | tuple) and len(value) > _MOST_ITEMS:
        return f"{len(value)} items"
    return text_of(value)


def _note_changes(line: wire.LineRun, before: dict[str, str], after: dict[str, str]) -> None:
    changed = [name for name in after if after[name] != before.get(name)]
    for name in changed:
        owner, bracket, _ = name.partition("[")
        has_changed_entry = any(other.startswith(f"{name}[") for other in changed)
        # A new dict is told whole, and an old one by its entries.
        if bracket and owner not in before:
            continue
        if name in before and has_changed_entry:
            continue
        _note(line, name, after[name])
        if name in before:
            line.before.setdefault(text_of(name, str), _cut(before[name]))


def _cut(text: str) -> str:
    if len(text) > _MOST_CHARACTERS:
        return f"{text[: _MOST_CHARACTERS - 30]} ... {text[-25:]}"
    return text


def _note(line: wire.LineRun, name: str, text: str) -> None:
    """Keep the first three values and the last."""
    text = _cut(text)
    values = line.values.setdefault(text_of(name, str), [])
    if len(values) < 4:
        values.append(text)
    else:
        values[3:] = ["...", text]
