"""Puts the solution markers into a program that has none."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from autograder.authoring.skeleton import BEGIN, END, looks_like_marker
from autograder.runner.starting import find_start, names_in

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_WORK = ast.Lambda, ast.comprehension, ast.IfExp, ast.Compare, ast.Subscript
_Span = tuple[int, int]  # a first and a last line, counted from 1


def start_function(tree: ast.Module) -> str:
    """The function that is the whole program, such as `main`, or "" if there is none."""
    start, _ = find_start(tree)
    called = set()
    for statement in tree.body:
        if not isinstance(statement, Definition):
            called |= names_in(statement)
    defined = {node.name for node in tree.body if isinstance(node, Definition)}
    return start if start == "main" or called & defined <= {start} else ""


def marked(text: str, is_main: bool) -> str:
    """Mark each function's body, and the statements at the top level that are work.

    A file that has markers keeps its own.
    """
    if BEGIN in map(str.strip, text.split("\n")):
        return text
    lines = _with_bodies_on_own_lines(text)
    tree = ast.parse("\n".join(lines))
    start = start_function(tree) if is_main else ""
    if start and not find_start(tree)[1]:
        lines += ["", "", f"{start}()"]
    spans = [*_top_level_spans(tree, start)]
    for node in tree.body:
        spans += _body_spans(node)
    spans = [_with_comments_above(span, lines) for span in sorted(spans)]
    return "\n".join(_insert_markers(lines, spans, tree)) + "\n"


def _with_bodies_on_own_lines(text: str) -> list[str]:
    """A marker needs a line of its own, which `def double(x): return 2 * x` does not leave."""
    lines = text.rstrip().split("\n")
    functions = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.FunctionDef)]
    for function in sorted(functions, key=lambda node: -node.lineno):
        first = function.body[0]
        line = lines[first.lineno - 1].encode()  # columns count bytes
        head, body = line[: first.col_offset].decode(), line[first.col_offset :].decode()
        if head.strip():
            indent = _indent_of(lines[function.lineno - 1]) + "    "
            lines[first.lineno - 1 : first.lineno] = [head.rstrip(), indent + body]
    return lines


def _body_spans(node: ast.stmt) -> list[_Span]:
    if _is_private(node):
        return [_span_of(node)]  # students need not write the same helpers
    if isinstance(node, ast.ClassDef):
        return [span for part in node.body for span in _body_spans(part)]
    if not isinstance(node, Definition):
        return []
    body = node.body[1:] if ast.get_docstring(node) is not None else node.body
    return [(_span_of(body[0])[0], _span_of(node)[1])] if body else []


def _top_level_spans(tree: ast.Module, start: str) -> Iterator[_Span]:
    """Students keep the imports, the call of `main`, and the settings that functions use."""
    shared: set[str] = set()
    for node in tree.body:
        if isinstance(node, Definition):
            shared |= _globals_of(node)
    given = set()
    for node in reversed(_settings_in(tree)):
        if (_stored_in(node) or names_in(node)) & shared:
            shared |= names_in(node)
            given.add(node)
    span = None
    for node in tree.body:
        is_frame = isinstance(node, Definition | ast.Import | ast.ImportFrom) or _is_remark(node)
        if not (is_frame or node in given or _only_starts(node, start)):
            span = (span or _span_of(node))[0], _span_of(node)[1]
        elif span:
            yield span
            span = None
    if span:
        yield span


def _settings_in(tree: ast.Module) -> list[ast.stmt]:
    """The top-level statements that work nothing out: constants, and setting up a window."""
    settings, known = [], {"GraphWin", "Point", "Text", "Entry", "color_rgb"}
    for node in tree.body:
        if _is_setting(node, known):
            settings.append(node)
            known |= _stored_in(node)
        elif not isinstance(node, Definition):
            known -= _stored_in(node)
    return settings


def _is_setting(node: ast.stmt, known: set[str]) -> bool:
    if not isinstance(node, ast.Assign | ast.AnnAssign | ast.Expr) or node.value is None:
        return False
    if isinstance(node, ast.Expr) and not re.match(r"\w+\.", ast.unparse(node)):
        return False
    parts = list(ast.walk(node.value))
    methods = {part.attr for part in parts if isinstance(part, ast.Attribute)}
    is_plain = not any(isinstance(part, _WORK) for part in parts)
    return is_plain and methods <= {"setCoords", "draw"} and names_in(node.value) <= known


def _with_comments_above(span: _Span, lines: list[str]) -> _Span:
    first, last = span
    while first > 1 and lines[first - 2].lstrip().startswith("#"):
        first -= 1
    return first, last


def _insert_markers(lines: list[str], spans: list[_Span], tree: ast.Module) -> Iterator[str]:
    """A comment outside the markers is dropped, as it may be old code, unless it is a heading."""
    comments = _comment_columns(lines)
    kept = set(range(1, tree.body[0].lineno)) if tree.body else set()
    for node in ast.walk(tree):
        if isinstance(node, Definition):
            kept.update(range(_with_comments_above(_span_of(node), lines)[0], node.lineno))
    for first, last in spans:
        kept.update(range(first, last + 1))
    indents = {first: _indent_of(_first_code(lines[first - 1 :])) for first, _ in spans}
    ends = {last: indents[first] for first, last in spans}
    for number, line in enumerate(lines, 1):
        if number in indents:
            yield indents[number] + BEGIN
        code = line[: comments.get(number)]
        is_stray = not code.strip() and number not in kept
        if number not in comments or not (is_stray or looks_like_marker(line)):
            yield line
        elif code.strip():
            yield code.rstrip()
        if number in ends:
            yield ends[number] + END


def _comment_columns(lines: list[str]) -> dict[int, int]:
    tokens = tokenize.generate_tokens(io.StringIO("\n".join(lines) + "\n").readline)
    return dict(token.start for token in tokens if token.type == tokenize.COMMENT)


def _first_code(lines: list[str]) -> str:
    return next(line for line in lines if not line.lstrip().startswith("#"))


def _indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _span_of(node: ast.stmt) -> _Span:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return first, node.end_lineno or first


def _is_private(node: ast.stmt) -> bool:
    return isinstance(node, Definition) and node.name[0] == "_" and node.name[-1] != "_"


def _is_remark(node: ast.stmt) -> bool:
    """Only the file's docstring: a later string may be code that was switched off."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and node.lineno < 10


def _only_starts(node: ast.stmt, start: str) -> bool:
    if isinstance(node, ast.If) and "__name__" in names_in(node.test):
        return all(_only_starts(part, start) for part in [*node.body, *node.orelse])
    return isinstance(node, ast.Expr) and ast.unparse(node) == f"{start}()"


def _globals_of(definition: Definition) -> set[str]:
    """The names that it uses and does not make."""
    own, declared = _stored_in(definition), set()
    for node in ast.walk(definition):
        if isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.Global):
            declared.update(node.names)
    return (names_in(definition) - own) | declared


def _stored_in(node: ast.AST) -> set[str]:
    names = (part for part in ast.walk(node) if isinstance(part, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
