"""The solution's drawings, kept as data so that its code never has to reach a student."""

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
            return drawn
        for folder in filter(None, (self._lab.folder, self._lab.solutions)):
            if found := _read(folder / DRAWINGS).get(key):
                return found
        raise LabError(f"no drawing is stored for this call: run `labkit build {self._lab.name}`")


def _read(path: Path) -> dict[str, Window]:
    return msgspec.json.decode(path.read_bytes(), type=DrawingsFile).calls if path.is_file() else {}
