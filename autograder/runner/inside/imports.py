"""Gives each run its own graphics, graphics_ext and student's modules, without rereading them."""

import importlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from autograder.import_path import importing_file
from autograder.runner.own_modules import names_defined, names_taken, parse

_LIBRARIES = ("graphics", "graphics_ext")
_RENEWED = ("tkinter", "_tkinter", "encodings")  # by the screen; or they hold no state
# Imported ahead, shared by a process's runs, and so watched for changes.
_SHARED = (
    "builtins", "configparser", "copy", "dataclasses", "datetime", "difflib", "fractions", "json",
    "math", "os", "random", "string", "textwrap", "time",
)  # fmt: skip


class _CompiledOnce(SourceFileLoader):
    _code: CodeType | None = None

    def exec_module(self, module: ModuleType) -> None:
        self._code = self._code or self.get_code(self.name)
        assert self._code
        exec(self._code, vars(module))


class Imports:
    def __init__(self) -> None:
        self._specs: dict[str, ModuleSpec] = {}
        self._folder: str | None = None
        self._shared = [vars(importlib.import_module(name)) for name in _SHARED]
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        exec("from graphics_ext import *", {})  # compiles both libraries, once for every fork
        self._graphics = Path(str(self._specs["graphics"].origin)).read_bytes()
        self.forget()

    def enter(self, folder: str) -> None:
        """Put the student's folder first, as Python does. Their copy of a library wins."""
        self._folder, sys.dont_write_bytecode = folder + os.sep, True
        sys.path.insert(0, folder)
        own = {name.removesuffix(".py") for name in os.listdir(folder)}
        copy = Path(folder, "graphics.py")
        if copy.is_file() and copy.read_bytes() == self._graphics:
            own.remove("graphics")  # ours is the same, and is compiled already
        self._specs = {k: spec for k, spec in self._specs.items() if k.split(".")[0] not in own}
        for name in own & sys.modules.keys():
            if _is_replaced(sys.modules[name], Path(folder, f"{name}.py")):
                del sys.modules[name]
        self._modules = set(sys.modules)
        self._before = self._state([dict(names) for names in self._shared])

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self._specs:
            return self._specs[name]
        spec = PathFinder.find_spec(name, path)
        may_hide = path is None and name not in _LIBRARIES and spec and self._is_own(spec.origin)
        if may_hide and not self._is_own(importing_file()):
            # The screen loads libraries that real Tk does not, so their logging.py must not count.
            libraries = [entry for entry in sys.path if entry + os.sep != self._folder]
            spec = PathFinder.find_spec(name, libraries) or spec
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            is_own = self._is_own(spec.origin)
            if is_own or name.split(".")[0] in _LIBRARIES:
                spec.loader, self._specs[name] = _CompiledOnce(name, spec.origin), spec
        return spec

    def _is_own(self, file: str | None) -> bool:
        return bool(self._folder and file and file.startswith(self._folder))

    def forget(self) -> None:
        for name in self._specs:
            sys.modules.pop(name, None)

    def is_clean(self) -> bool:
        """Has the program left alone the things that its next run would share?"""
        # Any other module that it imported, such as logging, may hold state of its own.
        imported = sys.modules.keys() - self._modules
        is_plain = all(name.startswith(_RENEWED) for name in imported)
        return is_plain and self._state(self._shared) == self._before

    def _state(self, modules: list[dict[str, object]]) -> object:
        return modules, os.getcwd(), list(sys.path), sys.getrecursionlimit()


def _is_replaced(real: ModuleType, file: Path) -> bool:
    """Does the student's code use names that only their own file of this module's name has?"""
    if not file.is_file() or not (real.__spec__ and real.__spec__.has_location):
        return False  # Python itself prefers a built-in module to any file
    defined = names_defined(parse(file.read_bytes()), file.stem)
    only_theirs = defined - vars(real).keys()
    others = [path for path in file.parent.glob("*.py") if path != file and path.is_file()]
    sources = [path.read_bytes() for path in others] if only_theirs else []
    trees = [parse(source) for source in sources if file.stem.encode() in source]
    return any(names_taken(tree, file.stem, defined) & only_theirs for tree in trees)
