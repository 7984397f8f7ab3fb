"""The names that a student cannot change: those of graphics.py and of Python's own library."""

import ast
import builtins
import math
import random
import time
from importlib.util import find_spec
from pathlib import Path


def _graphics_source() -> str:
    """Read and not imported, because importing it opens a window."""
    library = find_spec("graphics")
    return Path(library.origin).read_text("utf-8") if library and library.origin else ""


def _defined_in(statements: list[ast.stmt]) -> set[str]:
    return {node.name for node in statements if isinstance(node, ast.FunctionDef | ast.ClassDef)}


GRAPHICS_SOURCE = _graphics_source()
_GRAPHICS = ast.parse(GRAPHICS_SOURCE).body
_CLASSES = [node for node in _GRAPHICS if isinstance(node, ast.ClassDef)]
FUNCTIONS = {name for module in (builtins, math, random, time) for name in dir(module)}
FUNCTIONS |= _defined_in(_GRAPHICS)
METHODS = {name for kind in (str, list, dict, set) for name in dir(kind)}
METHODS |= {name for node in _CLASSES for name in _defined_in(node.body)}
