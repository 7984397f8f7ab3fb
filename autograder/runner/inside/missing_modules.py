"""Lets a student's import of a module that this Python lacks succeed, with a placeholder.

Placeholders stay out of sys.modules: libraries import msvcrt, numpy and the like to learn
whether they are there, and must get the true answer.
"""

import ast
import builtins
import sys
import warnings
from collections.abc import Iterator, Sequence
from functools import lru_cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from types import FrameType
from typing import Any

from autograder.runner.inside.module_names import is_mistake
from autograder.runner.inside.placeholders import SOUND, Placeholder, describe_use
from autograder.runner.inside.tracebacks import Tracer

_real_import = builtins.__import__
_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError"}
_ANY_ERROR = {*_IMPORT_ERRORS, "Exception", "BaseException"}
_EXITS = {"exit", "quit", "_exit"}


class MissingModules:
    def __init__(self, main_file: str, expected: tuple[str, ...], tracer: Tracer) -> None:
        self._main_file, self._expected = main_file, expected
        # Holding the method also keeps it alive: Python 3.11 drops a reference to the function
        # whose call runs out of memory, and an import may be the deepest call of a recursion.
        self._owns = tracer.owns
        vars(builtins)["__import__"] = self._import
        self.reset()

    def reset(self) -> None:
        self.names: list[str] = []  # the modules that have been given a placeholder
        # The names that a missing module would have set, and that module. "*" is any name.
        self._unbound: dict[str, str] = {}

    def use_behind(self, error: BaseException) -> str:
        """If a missing module may have caused this error, words for that use of it."""
        if isinstance(error, ModuleNotFoundError):
            name = error.name or ""
            return "" if is_mistake(name, self._main_file, self._expected) else describe_use(name)
        if type(error) is NameError and error.name:
            module = self._unbound.get(error.name) or self._unbound.get("*")
            if module:
                return f"`{error.name}`, probably from {describe_use(module)}"
        return ""

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        if level or not globals or not self._owns(globals.get("__file__") or ""):
            return _real_import(name, globals, locals, fromlist, level)
        package = name.partition(".")[0]
        path = name if fromlist else package  # `import a.b` gives a, and `from a.b` gives a.b
        takes_all = "*" in (fromlist or ())
        # pygame is more than sound. Silence is all that a program can want of the rest.
        is_only_sound = name in SOUND and name != "pygame"
        if name in SOUND and (is_only_sound or not takes_all) and self._is_library(package):
            return Placeholder(path, _find_real)  # a run has no speaker, and takes no real time
        is_public = not any(wanted.startswith("_") for wanted in fromlist or ())
        place = globals["__file__"], sys._getframe(1).f_lineno
        if is_public and _is_installed_apart(package) and _is_unused(*place):
            return Placeholder(path)  # loading it may take long, or start a thread
        try:
            return _real_import(name, globals, locals, fromlist, level)
        except ModuleNotFoundError as error:
            if is_mistake(error.name or "", self._main_file, self._expected):
                raise
            if not is_only_sound and self._has_fallback(package):
                raise
        if package not in self.names:
            self.names.append(package)
        if takes_all and not is_only_sound:
            self._unbound["*"] = name
        return Placeholder(path)

    def _is_library(self, package: str) -> bool:
        """Is it installed, and not a file of the student's?"""
        spec = find_spec(package)
        return spec is not None and not self._owns(spec.origin or "")

    def _has_fallback(self, module: str) -> bool:
        """Is the import inside a `try` that carries on without it?"""
        frame: FrameType | None = sys._getframe()
        caught = _ANY_ERROR
        while frame:
            file = frame.f_code.co_filename
            if self._owns(file):
                for block in _blocks_around(file, frame.f_lineno):
                    if _carries_on(block, caught):
                        self._unbound |= dict.fromkeys(_imported_in(block), module)
                        return True
                caught = _IMPORT_ERRORS  # a bare `except:` around main() is no plan for this
            frame = frame.f_back
        return False


def _find_real(path: str) -> Any:
    from pkgutil import resolve_name  # few programs need it

    return resolve_name(path)


def _is_installed_apart(package: str) -> bool:
    """Is it a package that pip installed, other than the drawing libraries?"""
    if package in sys.stdlib_module_names or package in ("graphics", "graphics_ext"):
        return False
    spec = PathFinder.find_spec(package)
    return spec is not None and "-packages" in (spec.origin or "")


def _is_unused(file: str, line: int) -> bool:
    """Does the import on this line give only names that the file never reads?"""
    tree = _tree_of(file)
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
    given = {name for node in imports if node.lineno == line for name in _imported_in(node)}
    return bool(given) and given.isdisjoint({"*", *_names_in(tree)})


@lru_cache(maxsize=8)
def _tree_of(file: str) -> ast.Module:
    with open(file, "rb") as source, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return ast.parse(source.read())


def _blocks_around(file: str, line: int) -> list[ast.Try | ast.With]:
    blocks = [node for node in ast.walk(_tree_of(file)) if isinstance(node, ast.Try | ast.With)]
    return [
        block
        for block in blocks
        if block.body[0].lineno <= line <= (block.body[-1].end_lineno or 0)
    ]


def _carries_on(block: ast.Try | ast.With, errors: set[str]) -> bool:
    """Does it catch one of these errors, and neither exit nor raise another?"""
    if isinstance(block, ast.With):  # contextlib.suppress
        return any(_names_in(item) & errors for item in block.items)
    for handler in block.handlers:
        caught = _names_in(handler.type) if handler.type else {"BaseException"}
        if caught & errors:
            raises = any(isinstance(statement, ast.Raise) for statement in handler.body)
            return not raises and not _names_in(handler) & _EXITS
    return False


def _names_in(tree: ast.AST) -> set[str]:
    return {getattr(node, "id", None) or getattr(node, "attr", "") for node in ast.walk(tree)}


def _imported_in(block: ast.AST) -> Iterator[str]:
    for node in ast.walk(block):
        if isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
