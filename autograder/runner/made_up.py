"""Tells whether an error may come from an answer that labkit made up, by reading the program."""

import ast
import re
import warnings
from collections.abc import Collection, Iterator, Mapping

from autograder.runner.protocol import Raised

_ASKERS = {"input", "readline", "getText", "getKey", "checkKey"}
# Whatever was typed, these would have happened.
_OWN_FAULT = re.compile(
    r"(Import|ModuleNotFound)Error|AttributeError(?!.*NoneType)"
    r"|TypeError(?!.*(NoneType|unpack|iterable|subscriptable))"
    r"|GraphicsError: (Object currently drawn|Can't draw to closed window)"
)


def may_be_from_answers(
    raised: Raised, answers: Collection[str], sources: Mapping[str, str]
) -> bool:
    """It may if it quotes an answer, or if its line uses something that depends on one."""
    if not answers or _OWN_FAULT.match(f"{raised.type}: {raised.message}"):
        return False
    quoted = re.findall(r"""['"](.*?)['"]""", raised.message)
    if {text.casefold() for text in quoted} & {answer.casefold() for answer in answers}:
        return True
    if raised.type == "TclError" and raised.name:  # a colour, which fails only when it is drawn
        is_written = any(raised.name in source for source in sources.values())
        return not is_written and any(answer in raised.name for answer in answers)
    trees = {file: _parsed(source) for file, source in sources.items()}
    names = _dependent_names([node for tree in trees.values() for node in ast.walk(tree)])
    if raised.type in ("NameError", "UnboundLocalError"):  # no branch suited the answer
        return not names.isdisjoint(quoted)
    return any(
        place.line in _dependent_lines(trees[place.file], names)
        for place in raised.trace
        if place.file in trees
    )


def _parsed(source: str) -> ast.AST:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _dependent_names(nodes: list[ast.AST]) -> set[str]:
    """The variables and functions whose values may depend on an answer."""
    flows = [flow for node in nodes for flow in _flows(node)]
    names, known = set(_ASKERS), 0
    while len(names) > known:
        known = len(names)
        for used, changed in flows:
            if used & names:
                names |= changed
    return names


def _flows(node: ast.AST) -> Iterator[tuple[set[str], set[str]]]:
    """The names that a statement reads, and those that it may change as a result."""
    if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr):
        yield _used(node), _changed(node)
    elif isinstance(node, ast.If | ast.While):
        yield _used(node.test), _changed(node)
    elif isinstance(node, ast.For):
        yield _used(node.iter), _changed(node)
    elif isinstance(node, ast.FunctionDef):
        for inner in ast.walk(node):
            if isinstance(inner, ast.Return):
                yield _used(inner), {node.name}


def _dependent_lines(tree: ast.AST, names: set[str]) -> Iterator[int]:
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and _used(node.test) & names:
            yield from (inner.lineno for inner in ast.walk(node) if isinstance(inner, ast.Raise))
        is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
        if (is_simple or isinstance(node, ast.expr)) and _used(node) & names:
            assert isinstance(node, ast.stmt | ast.expr)
            yield from range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _used(node: ast.AST) -> set[str]:
    return {_name(inner) for inner in ast.walk(node)} - {""}


def _changed(node: ast.AST) -> set[str]:
    changed = set()
    for inner in ast.walk(node):
        if isinstance(getattr(inner, "ctx", None), ast.Store):
            changed.add(_name(inner.value if isinstance(inner, ast.Subscript) else inner))
        elif isinstance(inner, ast.Attribute) and inner.attr == "append":
            changed.add(_name(inner.value))
    return changed - {""}


def _name(node: ast.AST) -> str:
    if isinstance(node, ast.Name):
        return node.id
    return node.attr if isinstance(node, ast.Attribute) else ""
