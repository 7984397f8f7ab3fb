"""Tells from a file's text how its program starts."""

import ast
from collections.abc import Iterator
from functools import cache

STARTS = {"main", "mainloop"}
_WAITS = {"input", "getMouse", "getKey", "checkMouse", "checkKey", "getch", "getwch"}
_ENDS = {"close", "destroy", "exit", "quit", "_exit"}


def calls_main(tree: ast.Module) -> bool:
    reach = Reach(tree, ())
    return any(reach.calls(node) & STARTS for node in tree.body)


def find_start(tree: ast.Module) -> tuple[str, bool]:
    """The function that starts the program, or "", and whether the file runs its program itself.

    That function needs no arguments, and no other calls it. Among several it is `main`, or
    else the last that opens a window, or else the last.
    """
    reach = Reach(tree, ())
    definitions = [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]

    @cache
    def used() -> set[str]:
        return {name for one in definitions for name in names_in(one) - {one.name}}

    ranked = []
    for node in definitions:
        if not isinstance(node, ast.FunctionDef) or len(node.args.args) > len(node.args.defaults):
            continue
        calls = {name for statement in node.body for name in reach.calls(statement)}
        if calls and (node.name == "main" or node.name not in used()):
            ranked.append((node.name == "main", "GraphWin" in calls, node.lineno, node.name))
    if not ranked:
        return "", True
    start = max(ranked)[-1]
    for statement in tree.body:
        if statement not in definitions:
            calls = reach.calls(statement)
            if start in calls | names_in(statement) or calls & {*_WAITS, *STARTS} - {"input"}:
                return start, True
    return start, False


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


class Reach:
    """Which functions a statement calls, also by way of the file's own functions and classes."""

    def __init__(self, tree: ast.Module, steps: tuple[str, ...]) -> None:
        self._playing = STARTS | _WAITS | set(steps)
        self._definitions = {
            node.name: node
            for node in tree.body
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
        }
        self._direct_calls: dict[str, set[str]] = {}

    def plays(self, statement: ast.AST) -> bool:
        """Is it part of running the program, rather than of setting it up?"""
        return bool(self.calls(statement) & self._playing or set(_called(statement)) & _ENDS)

    def calls(self, statement: ast.AST) -> set[str]:
        found: set[str] = set()
        pending = set(_called(statement))
        while pending:
            name = pending.pop()
            found.add(name)
            if name in self._definitions:
                pending |= self._called_by(name) - found
        return found

    def _called_by(self, name: str) -> set[str]:
        """What one of the file's functions, or a class's constructor, calls directly."""
        if name not in self._direct_calls:
            called = self._direct_calls[name] = set()
            for part in self._definitions[name].body:
                is_constructor = isinstance(part, ast.FunctionDef) and part.name == "__init__"
                for node in ast.iter_child_nodes(part) if is_constructor else [part]:
                    called.update(_called(node))
        return self._direct_calls[name]


def _called(node: ast.AST) -> Iterator[str]:
    pending = [node]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            pending += ast.iter_child_nodes(node)
