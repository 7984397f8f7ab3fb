"""One small change to the student's code, made on its tree."""

import ast
from collections.abc import Sequence
from typing import Any, NamedTuple

from autograder.checks.student_code import SourceFile

Change = tuple[ast.AST, str, Any]  # a node, one of its fields, and the new value


class Edit(NamedTuple):
    line: int
    subject: str  # what to look at, in words that do not give the answer away
    changes: list[Change]
    is_at_fault: bool = True  # False if the line is right, and something is missing after it
    other_line: int = 0  # one that it copies or moves
    moved: Sequence[ast.stmt] = ()  # the statements that it gives another place

    @property
    def lines(self) -> set[int]:
        return {self.line, self.other_line or self.line}

    def applied_to(self, definition: ast.AST) -> str:
        """The definition's code with this edit made. The tree is left as it was."""
        old = [(node, field, getattr(node, field)) for node, field, _ in self.changes]
        try:
            for node, field, value in self.changes:
                setattr(node, field, value)
            return ast.unparse(definition)
        finally:
            for node, field, value in old:
                setattr(node, field, value)


def place_of(node: ast.AST, file: SourceFile) -> Change:
    """The node's parent, the field that holds the node, and that field's value."""
    parent = file.parents[node]
    for field, value in ast.iter_fields(parent):
        if value is node or (isinstance(value, list) and node in value):
            return parent, field, value
    raise LookupError(node)


def replacement(old: ast.stmt | ast.expr, code: str, subject: str, file: SourceFile) -> Edit:
    """The edit that puts this code in the node's place."""
    parent, field, value = place_of(old, file)
    statements = ast.parse(code).body
    new: list[ast.AST] = list(statements)
    if isinstance(old, ast.expr):
        new = [ast.parse(code, mode="eval").body]
    if not isinstance(value, list):
        return Edit(old.lineno, subject, [(parent, field, new[0])])
    at = value.index(old)
    return Edit(old.lineno, subject, [(parent, field, [*value[:at], *new, *value[at + 1 :]])])
