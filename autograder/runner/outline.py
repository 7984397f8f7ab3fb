"""Reads the functions and classes of a file without running it."""

import ast
import io
import tokenize
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from autograder.runner.protocol import Class, Function, Outline
from autograder.runner.starting import calls_main, find_start

PLACEHOLDER = "# YOUR CODE HERE"
Definition = ast.FunctionDef | ast.AsyncFunctionDef


def outline_of(tree: ast.Module, source: bytes) -> Outline:
    functions, classes = [], []
    in_functions: set[int] = set()
    for node, parents in _definitions(tree):
        if isinstance(node, Definition):
            functions.append(_function(node, parents, tree, source))
            in_functions.update(range(node.lineno, (node.end_lineno or 0) + 1))
        elif not parents:
            classes.append(Class(node.name, node.lineno, _digest(node), bool(node.bases)))
    documented = any(map(_is_prose, tree.body)) or bool(_comments(source).keys() - in_functions)
    start, calls_start = find_start(tree)
    return Outline(
        functions, classes, _code_digest(tree), documented, calls_main(tree), start, calls_start
    )


def _definitions(
    parent: ast.AST, parents: tuple[ast.AST, ...] = ()
) -> Iterator[tuple[Definition | ast.ClassDef, tuple[ast.AST, ...]]]:
    """Each function and class, with the functions and classes that it lies in."""
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, Definition | ast.ClassDef):
            yield node, parents
            yield from _definitions(node, (*parents, node))
        elif not isinstance(node, ast.expr):
            yield from _definitions(node, parents)


def _function(
    node: Definition, parents: tuple[ast.AST, ...], tree: ast.Module, source: bytes
) -> Function:
    documented = _has_remark(node, tree, source)
    owner = ""
    if len(parents) == 1 and isinstance(parents[0], ast.ClassDef):
        owner = parents[0].name
        if node.name == "__init__" and ast.get_docstring(parents[0]):
            documented = True
    parameters = [argument.arg for argument in node.args.posonlyargs + node.args.args]
    optional = len(node.args.defaults)
    returns = ast.unparse(node.returns) if node.returns else ""
    body, is_top_level = _digest(node), not parents
    return Function(
        node.name, node.lineno, parameters, body, documented, is_top_level, owner, optional, returns
    )


def is_remark(node: ast.AST) -> bool:
    """Is it a docstring, or a string used as a comment?"""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_prose(node: ast.AST) -> bool:
    if not is_remark(node):
        return False
    return any(letter.isalpha() for letter in ast.unparse(node))


def _digest(definition: Definition | ast.ClassDef) -> str:
    """Blind to literals, so that choosing a colour in the given lines does not start a step."""
    outlines = []
    for statement in definition.body:
        if isinstance(definition, ast.ClassDef) and isinstance(statement, Definition):
            if _digest(statement):
                outlines.append(_digest(statement))
        elif not isinstance(statement, ast.Pass) and not is_remark(statement):
            outlines.append(" ".join(_word(node) for node in ast.walk(statement)))
    if all(words.startswith("Raise") and "NotImplemented" in words for words in outlines):
        return ""
    return f"{zlib.crc32(';'.join(outlines).encode()):08x}"


def _code_digest(tree: ast.Module) -> str:
    """Blind to remarks, to imports, and to a signature such as `author = "Ada"`."""
    pending: list[ast.AST] = [node for node in tree.body if not _is_signature(node)]
    words = []
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Pass | ast.Import | ast.ImportFrom) or is_remark(node):
            continue
        words.append(ascii(node.value) if isinstance(node, ast.Constant) else _word(node))
        pending += ast.iter_child_nodes(node)
    return f"{zlib.crc32(' '.join(words).encode()):08x}" if words else ""


def _is_signature(node: ast.stmt) -> bool:
    if not isinstance(node, ast.Assign) or not isinstance(node.value, ast.Constant):
        return False
    return isinstance(node.value.value, str)


def _word(node: ast.AST) -> str:
    return getattr(node, "id", None) or getattr(node, "attr", None) or type(node).__name__


@lru_cache(maxsize=1)
def _comments(source: bytes) -> dict[int, str]:
    """By line. Python can run a file whose comments are not UTF-8, so that is no error here."""
    text = b"\n".join(source.splitlines()).decode("utf-8-sig", "replace") + "\n"
    comments = {}
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            is_own = token.type == tokenize.COMMENT and token.string.strip() != PLACEHOLDER
            if is_own and any(letter.isalpha() for letter in token.string):
                comments[token.start[0]] = token.string
    return comments


def _has_remark(function: Definition, tree: ast.Module, source: bytes) -> bool:
    """Is there a comment, or a string used as one, in the function or just above it?"""
    if (ast.get_docstring(function) or "").strip():
        return True
    first = min([function.lineno, *(node.lineno for node in function.decorator_list)])
    above = [node for node in tree.body if (node.end_lineno or 0) < first]
    previous = (above[-1].end_lineno or 0) if above else 0
    lines = range(max(first - 2, previous + 1), (function.end_lineno or first) + 1)
    strings = function.body + [node for node in above[-1:] if previous == first - 1]
    return any(line in _comments(source) for line in lines) or any(map(_is_prose, strings))
