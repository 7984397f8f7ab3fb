"""Splits a file into its top-level statements, leaving out those that start the program."""

import __future__

import ast
import warnings
from functools import cache, lru_cache
from types import CodeType

from autograder.runner.protocol import Caution
from autograder.runner.starting import STARTS, Reach

_FUTURES = __future__.annotations.compiler_flag

# Its code, and whether Python would reach it before the program starts.
Statement = tuple[CodeType, bool]


@cache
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


@cache
def imported_by(path: str) -> list[str]:
    """The modules that a file imports."""
    names = []
    for node in ast.walk(parse(path)[0]):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return names


@cache
def statements(path: str, steps: tuple[str, ...], caution: Caution) -> list[Statement]:
    """The statements to run. A process serves one program, so they are worked out once."""
    flags = whole(path).co_flags & _FUTURES
    tree, _ = parse(path)
    parse.cache_clear()  # pruning changes the tree
    pruner, kept = _Pruner(tree, steps, caution), []
    for node in tree.body:
        if body := pruner.prune([node]):
            kept.append((compile_tree(ast.Module(body, []), path, flags), not pruner.has_started))
    return kept


class _Pruner:
    def __init__(self, tree: ast.Module, steps: tuple[str, ...], caution: Caution) -> None:
        self._reach, self._caution = Reach(tree, steps), caution
        self._banned = STARTS if caution == "none" else STARTS | set(steps)  # in an assignment
        self.has_started = False

    def prune(self, body: list[ast.stmt]) -> list[ast.stmt]:
        return [node for node in body if self._keeps(node)]

    def _keeps(self, node: ast.stmt) -> bool:
        reach = self._reach
        if self._caution == "loops and calls" and isinstance(node, ast.While | ast.For | ast.Expr):
            self.has_started = True
            return False
        if isinstance(node, ast.If | ast.Try | ast.With):
            heads = [node.test] if isinstance(node, ast.If) else getattr(node, "items", [])
            if any(map(reach.plays, heads)):
                self.has_started = True
                return False
            for block in [node, *getattr(node, "handlers", [])]:
                for part in ("body", "orelse", "finalbody"):
                    if old := getattr(block, part, None):
                        nothing = [ast.copy_location(ast.Pass(), old[0])]
                        setattr(block, part, self.prune(old) or nothing)
            return True
        plays = reach.plays(node)
        self.has_started |= plays
        if isinstance(node, ast.Assign | ast.AnnAssign):
            # `name = input(...)` or `best = load_scores()` may set a global that functions need.
            return not reach.calls(node) & self._banned
        # A loop after the start is there to keep the window open.
        return not plays and not (self.has_started and isinstance(node, ast.While))
