"""Reads what a program takes from a module, to tell whether it means a file of the student's."""

import ast
import warnings
from collections.abc import Iterator

Import = ast.Import | ast.ImportFrom


def parse(source: bytes) -> ast.Module:
    """A file that Python cannot read counts as empty."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return ast.Module([], [])


def imports_in(tree: ast.Module) -> Iterator[tuple[str, Import]]:
    """Each module that the file imports, with a statement that imports only that one."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield alias.name.partition(".")[0], ast.Import([alias])
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module.partition(".")[0], node


def names_defined(tree: ast.Module, module: str) -> set[str]:
    """What the file of this module defines. It gets nothing by importing itself."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    for imported, statement in imports_in(tree):
        if imported != module:
            names |= {alias.asname or alias.name for alias in statement.names}
    return names


def names_taken(tree: ast.Module, module: str, defined: set[str]) -> set[str]:
    """What a file uses of a module. `import *` takes those of `defined` that the file lacks."""
    nodes = list(ast.walk(tree))
    taken = set()
    for imported, statement in imports_in(tree):
        if imported != module:
            continue
        for alias in statement.names:
            if isinstance(statement, ast.Import):
                owner = alias.asname or module
                attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
                taken |= {node.attr for node in attributes if ast.unparse(node.value) == owner}
            elif alias.name == "*":
                used = {node.id for node in nodes if isinstance(node, ast.Name)}
                taken |= (used & defined) - names_defined(tree, module)
            else:
                taken.add(alias.name)
    return taken
