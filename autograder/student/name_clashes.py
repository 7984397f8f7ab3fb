"""Finds files such as random.py, which break the student's program when Python itself runs it.

labkit has loaded the real modules already, so its checks would not show this.
"""

import os
import subprocess
import sys
import tempfile
from ast import Module, unparse
from collections.abc import Iterable
from importlib.machinery import PathFinder
from pathlib import Path

from autograder.model.lab import Lab
from autograder.runner.launch import python_path
from autograder.runner.own_modules import imports_in, names_defined, names_taken, parse

# Runs import statements in a new Python, and prints each module that Python looks for in folders.
# It looks for no module that is built in or loaded at the start, so those cannot be hidden.
_TRIAL = """
import sys

class Listener:
    def find_spec(self, name, path, target=None):
        print("\\nlooked for", name, flush=True)

class NoWindow:
    def __getattr__(self, name):
        return lambda *arguments: None

kinds = [getattr(finder, "__name__", "") for finder in sys.meta_path]
sys.meta_path.insert(kinds.index("PathFinder"), Listener())
for statement in sys.argv[1:]:
    try:
        if "graphics" in statement:
            import tkinter
            tkinter.Tk = NoWindow
        exec(statement, {})
    except Exception:
        pass
"""
_MOST_SECONDS = 30


def clash_notes(lab: Lab) -> list[str]:
    """For each file that the program gets in place of a module that it needs, what to rename."""
    own = _modules_in(lab.folder)
    clashes = {name for name in own if _is_real_module(name) and not _is_copy(name, own[name])}
    clashes.discard(lab.name)
    if not clashes:
        return []
    needed = _looked_for(_library_imports(lab, own, clashes))
    return [_advice(lab, name, own[name]) for name in sorted(clashes & needed)]


def _modules_in(folder: Path) -> dict[str, Path]:
    """By name. A folder with no __init__.py hides nothing, and one that has it comes first."""
    files = {path.stem: path for path in folder.glob("*.py") if path.is_file()}
    packages = {path.parent.name: path for path in folder.glob("*/__init__.py")}
    return files | packages


def _is_real_module(name: str) -> bool:
    spec = PathFinder.find_spec(name) if name.isidentifier() else None
    return spec is not None and spec.origin is not None


def _is_copy(name: str, path: Path) -> bool:
    """Many students keep their own copy of a drawing library."""
    if name == "graphics":
        return "GraphWin" in names_defined(_read(path), name)
    return name == "graphics_ext" and path.name == "__init__.py"


def _read(path: Path) -> Module:
    try:
        return parse(path.read_bytes())
    except OSError:
        return parse(b"")


def _library_imports(lab: Lab, own: dict[str, Path], clashes: set[str]) -> list[str]:
    """The statements by which the program and its own modules import anything else."""
    statements = []
    pending, seen = [lab.folder / lab.file_name], {lab.name}
    while pending:
        tree = _read(pending.pop())
        for name, statement in imports_in(tree):
            if name not in own or _is_copy(name, own[name]):
                statements.append(unparse(statement))
            elif name in clashes and not _is_meant(tree, name, own[name]):
                statements.append(f"import {name}")
            elif name not in seen:
                seen.add(name)
                pending.append(own[name])
    return statements


def _is_meant(importer: Module, name: str, path: Path) -> bool:
    """Does the student's own module have all that the importer takes from it?"""
    defined = names_defined(_read(path), name)
    if path.name == "__init__.py":
        defined |= _modules_in(path.parent).keys()
        parts = [statement for module, statement in imports_in(importer) if module == name]
        if any(f"{name}.{part}" in unparse(line) for line in parts for part in defined):
            return True
    taken = names_taken(importer, name, defined)
    return bool(taken) and taken <= defined


def _looked_for(statements: Iterable[str]) -> set[str]:
    with tempfile.TemporaryDirectory() as empty:
        try:
            done = subprocess.run(
                [sys.executable, "-c", _TRIAL, *statements],
                cwd=empty,
                env={**os.environ, "PYTHONPATH": python_path()},
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=_MOST_SECONDS,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except (OSError, subprocess.TimeoutExpired):
            return set()
    lines = done.stdout.decode(errors="replace").splitlines()
    return {line.removeprefix("looked for ") for line in lines if line.startswith("looked for ")}


def _advice(lab: Lab, name: str, path: Path) -> str:
    if path.name == "__init__.py":
        kind, theirs = "folder", name
    else:
        kind, theirs = "file", path.name
    return (
        f"Rename your {kind} `{theirs}`, say to `my_{theirs}`. When you run {lab.file_name} "
        f"yourself, Python loads that {kind} in place of the real module `{name}`, which your "
        "program or a library that it imports needs."
    )
