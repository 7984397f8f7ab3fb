"""Tells a student's mistake from a real module, when an import finds nothing."""

import os
import sys
from functools import cache
from pathlib import Path

from autograder.runner.spelling import one_slip_from

# These are never taken for a misspelling. A name that resembles nothing needs no listing.
_PACKAGES = (
    "colorama", "graphviz", "ijson", "json5", "matplotlib", "numpy", "pandas", "playsound",
    "playsound3", "pygame", "simpleaudio", "ujson",
)  # fmt: skip
# What beginners mean to import.
_USUAL = (
    "collections", "configparser", "copy", "csv", "dataclasses", "datetime", "functools",
    "graphics", "graphics_ext", "itertools", "json", "math", "os", "pathlib", "pickle", "random",
    "statistics", "string", "sys", "time", "tkinter", "turtle", "typing",
)  # fmt: skip
# What beginners call their own files.
_HOMEMADE = ("constants", "functions", "helper", "helpers", "main", "util", "utilities", "utils")


@cache  # an import inside a function may run at every frame
def is_mistake(name: str, main_file: str, expected: tuple[str, ...]) -> bool:
    """Is this clearly a misspelling, or a file of the student's that is not beside the program?

    `name` is the module that Python could not find. `expected` has the files that the lab asks for.
    """
    if f"{name}.py".lower() in map(str.lower, expected):
        return True
    if name in sys.stdlib_module_names or name in _PACKAGES:
        return False
    if not name or "." in name:  # the package is there, and has no such part
        return True
    folder, program = os.path.dirname(main_file), Path(main_file).stem
    if name in _HOMEMADE or name.startswith(("my_", f"{program}_")):
        return True
    # It may be in a subfolder, have another ending, or have left a trace in __pycache__.
    if any(file.name.partition(".")[0] == name for file in Path(folder).rglob("*.py*")):
        return True
    known = [*_USUAL, *(file.stem for file in Path(folder).glob("*.py"))]
    known += [file.removesuffix(".py") for file in expected]
    return bool(one_slip_from(name, known))
