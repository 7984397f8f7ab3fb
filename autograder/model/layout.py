"""layout.json: what `labkit build` learnt from a solution, for machines that do not have it.

A lab whose steps are all functions in one file needs none.
"""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from autograder.model.errors import LabError

LAYOUT = "layout.json"
ModuleName = Annotated[str, Meta(pattern=r"\A\w[\w -]*\.py\Z")]


class Layout(Struct, frozen=True):
    format: Literal[1] = 1
    modules: dict[ModuleName, str] = {}  # the skeleton of each file to write besides the main one
    homes: dict[str, str] = {}  # the file of each function or class that a step names
    classes: list[str] = []  # those of them that are classes
    parts: list[str] = []  # the checked steps that are parts of the whole program


def layout_in(folder: Path) -> Layout:
    path = folder / LAYOUT
    if not path.is_file():
        return Layout()
    try:
        return msgspec.json.decode(path.read_bytes(), type=Layout)
    except (OSError, ValueError, msgspec.DecodeError) as problem:
        raise LabError(
            f"{path} is damaged ({problem}). A student gets it again with `labkit update`; "
            "the lab's author deletes it and runs `labkit build`."
        ) from None
