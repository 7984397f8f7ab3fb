"""The names that a student cannot change: those of graphics.py and of Python's own library."""

import builtins
import math
import random
import re
import time
from importlib.util import find_spec
from pathlib import Path


def _graphics_source() -> str:
    """Read and not imported, because importing it opens a window."""
    library = find_spec("graphics")
    return Path(library.origin).read_text("utf-8") if library and library.origin else ""


GRAPHICS_SOURCE = _graphics_source()
FUNCTIONS = {name for module in (builtins, math, random, time) for name in dir(module)}
FUNCTIONS |= set(re.findall(r"(?m)^(?:class|def) (\w+)", GRAPHICS_SOURCE))
METHODS = {name for kind in (str, list, dict, set) for name in dir(kind)}
METHODS |= set(re.findall(r"(?m)^ +def (\w+)", GRAPHICS_SOURCE))
