"""Reads the functions of a file without running it."""

import ast
import io
import tokenize
import zlib
from collections.abc import Iterator

from autograder.runner.protocol import Function

PLACEHOLDER = "# YOUR CODE HERE"
Definition = ast.FunctionDef | ast.AsyncFunctionDef


def functions_of(tree: ast.Module, source: bytes) -> list[Function]:
    definitions = list(_definitions(tree, top_level=True))
    described = {node for node, _ in definitions if (ast.get_docstring(node) or "").strip()}
    comments = {} if len(described) == len(definitions) else _comments(source)
    return [
        Function(
            node.name,
            node.lineno,
            [argument.arg for argument in node.args.posonlyargs + node.args.args],
            _digest(node),
            node in described or _has_remark(node, tree, comments),
            top_level,
        )
        for node, top_level in definitions
    ]


def _definitions(parent: ast.AST, top_level: bool) -> Iterator[tuple[Definition, bool]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, Definition):
            yield node, top_level
        if not isinstance(node, ast.expr):
            inside = isinstance(node, Definition | ast.ClassDef)
            yield from _definitions(node, top_level and not inside)


def _is_remark(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _digest(function: Definition) -> str:
    """Blind to literals, so that choosing a colour in the given lines does not start a step."""
    outlines = [
        " ".join(_word(node) for node in ast.walk(statement))
        for statement in function.body
        if not isinstance(statement, ast.Pass) and not _is_remark(statement)
    ]
    if all(each.startswith("Raise") and "NotImplemented" in each for each in outlines):
        return ""
    return f"{zlib.crc32(';'.join(outlines).encode()):08x}"


def _word(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", None) or type(node).__name__


def _comments(source: bytes) -> dict[int, str]:
    tokens = tokenize.tokenize(io.BytesIO(b"\n".join(source.splitlines()) + b"\n").readline)
    return {
        token.start[0]: token.string
        for token in tokens
        if token.type == tokenize.COMMENT
        and token.string.strip() != PLACEHOLDER
        and any(letter.isalpha() for letter in token.string)
    }


def _has_remark(function: Definition, tree: ast.Module, comments: dict[int, str]) -> bool:
    """Is there a comment, or a string used as one, in the function or just above it?"""
    first = min([function.lineno, *(node.lineno for node in function.decorator_list)])
    above = [node for node in tree.body if (node.end_lineno or 0) < first]
    previous = (above[-1].end_lineno or 0) if above else 0
    lines = range(max(first - 2, previous + 1), (function.end_lineno or first) + 1)
    strings = function.body + [node for node in above[-1:] if previous == first - 1]
    return any(line in comments for line in lines) or any(
        _is_remark(node) and any(letter.isalpha() for letter in ast.unparse(node))
        for node in strings
    )
