"""Splits a file into its top-level statements, leaving out those that start the program."""

import __future__

import ast
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

_FUTURES = __future__.annotations.compiler_flag
_STARTS = {"main", "mainloop"}
_WAITS = {"input", "getMouse", "getKey", "checkMouse", "checkKey"}
_ENDS = {"close", "destroy", "exit", "quit", "_exit"}

# Its code, and whether Python would reach it before the program starts.
Statement = tuple[CodeType, bool]


@lru_cache(maxsize=1)
def whole(path: str) -> CodeType:
    """Compiling finds what parsing does not, such as a stray return."""
    return compile_tree(parse(path)[0], path)


@lru_cache(maxsize=1)
def parse(path: str) -> tuple[ast.Module, bytes]:
    with open(path, "rb") as file:
        source = file.read()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(source, path)
    return tree, source


def compile_tree(tree: ast.Module, path: str, flags: int = 0) -> CodeType:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        code: CodeType = compile(tree, path, "exec", flags, dont_inherit=True)
    return code


def starts_itself(tree: ast.Module) -> bool:
    reach = _Reach(tree, ())
    return any(reach.calls(node) & _STARTS for node in tree.body)


@lru_cache(maxsize=1)
def statements(path: str, steps: tuple[str, ...]) -> list[Statement]:
    """The statements to run. A process serves one program, so they are worked out once."""
    flags = whole(path).co_flags & _FUTURES
    tree, _ = parse(path)
    parse.cache_clear()  # pruning changes the tree
    reach, started, kept = _Reach(tree, steps), False, []
    for node in tree.body:
        started = started or _is_guard(node) or reach.plays(node)
        if body := _prune([node], reach, guarded=False):
            kept.append((compile_tree(ast.Module(body, []), path, flags), not started))
    return kept


class _Reach:
    """Which functions a statement calls, also by way of the file's own functions and classes."""

    def __init__(self, tree: ast.Module, steps: tuple[str, ...]) -> None:
        self._playing = _STARTS | _WAITS | set(steps)
        self._definitions = {
            node.name: node
            for node in tree.body
            if isinstance(node, ast.FunctionDef | ast.ClassDef)
        }

    def plays(self, statement: ast.AST) -> bool:
        """Is it part of running the program, rather than of setting it up?"""
        return bool(self.calls(statement) & self._playing or set(_called(statement)) & _ENDS)

    def calls(self, statement: ast.AST) -> set[str]:
        found: set[str] = set()
        pending = set(_called(statement))
        while pending:
            found.add(name := pending.pop())
            if definition := self._definitions.get(name):
                for part in definition.body:
                    is_constructor = isinstance(part, ast.FunctionDef) and part.name == "__init__"
                    nodes = ast.iter_child_nodes(part) if is_constructor else [part]
                    pending |= {name for node in nodes for name in _called(node)} - found
        return found


def _called(node: ast.AST) -> Iterator[str]:
    pending = [node]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Call):
            yield getattr(node.func, "id", None) or getattr(node.func, "attr", "")
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda):
            pending += ast.iter_child_nodes(node)


def _is_guard(node: ast.stmt) -> bool:
    return isinstance(node, ast.If) and any(
        isinstance(part, ast.Name) and part.id == "__name__" for part in ast.walk(node.test)
    )


def _prune(body: list[ast.stmt], reach: _Reach, guarded: bool) -> list[ast.stmt]:
    kept = []
    for node in body:
        if isinstance(node, ast.If | ast.Try | ast.With):
            heads = [node.test] if isinstance(node, ast.If) else getattr(node, "items", [])
            if any(reach.calls(head) & (_STARTS | _WAITS) for head in heads):
                continue
            for block in [node, *getattr(node, "handlers", [])]:
                for part in ("body", "orelse", "finalbody"):
                    if old := getattr(block, part, None):
                        new = _prune(old, reach, guarded or _is_guard(node))
                        setattr(block, part, new or [ast.copy_location(ast.Pass(), old[0])])
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            # `name = input(...)` may set a global that the functions need; the loader answers it.
            if reach.calls(node) & _STARTS:
                continue
        elif reach.plays(node) or (guarded and isinstance(node, ast.Expr | ast.While | ast.For)):
            continue
        kept.append(node)
    return kept
