"""Variables that one call leaves for the next: globals and default values."""

import ast
from collections.abc import Iterator

from autograder.checks.causes.case import Case, Finding
from autograder.checks.causes.edit import Edit
from autograder.checks.student_code import CHANGERS, names_in, parameters_of, uses_global

_CONTAINERS = ast.List | ast.Dict | ast.Set


def lasting_state(case: Case) -> Iterator[Finding]:
    """The variables that one call leaves for the next. Some programs are right to have one."""
    if case.is_first_call:
        return
    yield from _half_copied(case)
    for function in case.functions:
        defaults = zip(parameters_of(function)[::-1], function.args.defaults[::-1], strict=False)
        for name, default in defaults:
            if _is_empty(default) or (
                isinstance(default, _CONTAINERS) and _changes(function, name)
            ):
                words = (
                    f"The default value of `{name}` is made only once, so each call finds what "
                    "the last one left in it. Make a new one inside the function."
                )
                afresh = _beginning_with(f"{name} = {ast.unparse(default)}", function)
                yield Finding(words, function.lineno, remedy=afresh)
    for statement in case.file.tree.body:
        if not isinstance(statement, ast.Assign):
            continue
        for name in sorted(names_in(statement, ast.Store)):
            users = [user for user in case.functions if uses_global(user, name)]
            changers = [
                user for user in users if _changes(user, name) or _is_empty(statement.value)
            ]
            if changers and not any(_begins_by_resetting(user, name) for user in users):
                words = (
                    f"`{name}` is set up once, outside the functions, and `{changers[0].name}` "
                    "changes it. So the next call starts from what the last one left. What "
                    "must last belongs in what the function is given. Anything else belongs in a "
                    "variable of its own."
                )
                finding = _second_name(name, changers[0]) or Finding(words, statement.lineno)
                yield finding._replace(remedy=_resetting(name, statement.value, case))


def _half_copied(case: Case) -> Iterator[Finding]:
    """A copy of a global dict that has a list in it."""
    for statement in case.file.tree.body:
        if not isinstance(statement, ast.Assign) or not isinstance(statement.value, ast.Dict):
            continue
        name = ast.unparse(statement.targets[0])
        if not any(isinstance(value, _CONTAINERS) for value in statement.value.values):
            continue
        for node in case.expressions:
            if ast.unparse(node) in (f"{name}.copy()", f"dict({name})"):
                words = (
                    f"This copies `{name}`, but not the lists in it. So every copy has the same "
                    "list, with what the last call left in it. Make a new list each time."
                )
                yield Finding(words, node.lineno, remedy=_resetting(name, statement.value, case))


def _resetting(name: str, value: ast.expr, case: Case) -> Edit:
    """An edit with which each call begins by giving a global its first value again."""
    return _beginning_with(f"globals()[{name!r}] = {ast.unparse(value)}", case.functions[0])


def _beginning_with(code: str, function: ast.FunctionDef) -> Edit:
    body = [*ast.parse(code).body, *function.body]
    return Edit(function.lineno, "", [(function, "body", body)])


def _is_empty(value: ast.expr) -> bool:
    """An empty list or dict is there to be filled, if only by another function."""
    return ast.unparse(value) in ("[]", "{}", "set()", "list()", "dict()")


def _second_name(name: str, function: ast.FunctionDef) -> Finding | None:
    for node in ast.walk(function):
        if isinstance(node, ast.Assign) and ast.unparse(node.value) == name:
            words = (
                f"`=` does not copy: this line gives `{name}` a second name. So every call uses "
                "the same one, and finds what the last call left in it. Make a new one each time."
            )
            return Finding(words, node.lineno)
    return None


def _changes(function: ast.FunctionDef, name: str) -> bool:
    """Does it give this a value or change what is in it, perhaps under a second name?"""
    names = {name}
    for node in ast.walk(function):
        if isinstance(node, ast.Assign) and ast.unparse(node.value) == name:
            names |= names_in(node, ast.Store)
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and node.id == name and isinstance(node.ctx, ast.Store):
            return True
        if isinstance(node, ast.Subscript | ast.Attribute) and ast.unparse(node.value) in names:
            is_changer = isinstance(node, ast.Attribute) and node.attr in CHANGERS
            if is_changer or not isinstance(node.ctx, ast.Load):
                return True
    return False


def _begins_by_resetting(function: ast.FunctionDef, name: str) -> bool:
    """Is its first mention of the variable a plain `name = ...` or `name.clear()`?"""
    for statement in function.body:
        if name in names_in(statement) | names_in(statement, ast.Store):
            if isinstance(statement, ast.Assign):
                return name not in names_in(statement)
            return ast.unparse(statement) == f"{name}.clear()"
    return False
