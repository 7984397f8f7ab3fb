"""The solution's drawings, kept as data so that its code never has to reach a student."""

from functools import cached_property
from pathlib import Path
from typing import Literal

import msgspec

from autograder.model.errors import LabError
from autograder.model.lab import DRAWINGS, Lab
from autograder.model.scene import Window


class DrawingsFile(msgspec.Struct):
    format: Literal[1]
    calls: dict[str, Window]


class Drawings:
    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self.recorded: dict[str, Window] | None = None  # a dict while `labkit build` runs

    def for_call(self, key: str, drawn: Window) -> Window:
        if self.recorded is not None:
            self.recorded[key] = msgspec.structs.replace(drawn, items=dict(drawn.items))
        return self.stored(key)

    def stored(self, key: str) -> Window:
        windows = self._in_files if self.recorded is None else self.recorded
        if key not in windows:
            name = self._lab.name
            raise LabError(f"no drawing is stored for this call: run `labkit build {name}`")
        return windows[key]

    @cached_property
    def _in_files(self) -> dict[str, Window]:
        hidden = _read(self._lab.solutions / DRAWINGS) if self._lab.solutions else {}
        return hidden | _read(self._lab.folder / DRAWINGS)


def _read(path: Path) -> dict[str, Window]:
    return msgspec.json.decode(path.read_bytes(), type=DrawingsFile).calls if path.is_file() else {}
