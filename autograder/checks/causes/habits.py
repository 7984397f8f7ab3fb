"""Habits in the code that explain a failure of a certain sort, but are harmless in others."""

import ast
import re
from collections.abc import Iterator

from autograder.checks.causes.case import Case, Finding
from autograder.checks.causes.edit import Edit
from autograder.checks.student_code import (
    called_name,
    lines_of,
    names_in,
    parameters_of,
    quoted,
    text_in,
)

# These change their own list, dict or shape, and give None.
_CHANGERS = {"append", "extend", "insert", "remove", "sort", "reverse", "clear", "update", "add"}
_GIVE_NONE = _CHANGERS | {"shuffle", "print", "move", "setFill", "setText", "undraw"}
_MANY_ROUNDS = 20
_CONTAINERS = ast.List | ast.Dict | ast.Set


def find_source_of_value(case: Case) -> Finding | None:
    """The line that made the None, changed the argument or began the loop that a failure shows."""
    for look in (_stored_none, _changed_argument, _sealed_loop):
        for finding in look(case):
            return finding
    return None


def find_habit(case: Case) -> Finding | None:
    for look in (_slow_loop, _private_copy, _dropped_result, _unused_parameter):
        for finding in look(case):
            return finding
    return None


def _stored_none(case: Case) -> Iterator[Finding]:
    if "None" not in case.failure.message:
        return
    for node in case.expressions():
        name = called_name(node)
        if not name or not _is_used(node, case):
            continue
        own = case.file.functions.get(name)
        if own and not _gives_value(own) and own in case.functions:
            words = (
                f"Line {node.lineno} uses what `{name}` returns, but `{name}` has no `return` "
                "with a value, so that is None."
            )
            yield Finding(words, own.lineno, is_fault=False)
        elif (name in _GIVE_NONE and not own) or _promised_result(name, case) == "None":
            words = f"`{name}` does its work and returns None. Call it on a line of its own."
            yield Finding(words, node.lineno)


def _is_used(call: ast.expr, case: Case) -> bool:
    """Does anything read this call's result?"""
    user, function = case.file.parents[call], case.file.function_at(call.lineno)
    if function and isinstance(user, ast.Assign) and isinstance(user.targets[0], ast.Name):
        return user.targets[0].id in names_in(function)
    return not isinstance(user, ast.Expr)


def _gives_value(function: ast.FunctionDef) -> bool:
    returns = (node for node in ast.walk(function) if isinstance(node, ast.Return | ast.Yield))
    return any(node.value for node in returns)


def _promised_result(name: str, case: Case) -> str:
    """What the skeleton's `def` says that a function returns, or empty."""
    promise = case.work.skeleton.get(name)
    return promise.returns if promise else ""


def _changed_argument(case: Case) -> Iterator[Finding]:
    wanted = case.work.skeleton.get(case.called)
    if not (case.failure.kind.startswith("Changes ") and case.watched and wanted):
        return
    for position, place in case.watched.changed_by.items():
        name = wanted.parameters[position] if position < len(wanted.parameters) else ""
        if (
            name in re.findall(r"\w+", case.failure.kind)
            and place.file == case.file.name
            and place.line in case.ran
        ):
            words = f"This line changes the `{name}` that the function was given."
            if not re.search(rf"\b{name}\b", case.file.lines[place.line - 1]):
                words += " `=` does not copy: it gives the same thing a second name."
            yield Finding(words, place.line)


def lasting_state(case: Case) -> Iterator[Finding]:
    """The variables that one call leaves for the next. Some programs are right to have one."""
    if case.is_first_call:
        return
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
            users = [user for user in case.functions if _uses_global(user, name)]
            changers = [
                user for user in users if _changes(user, name) or _is_empty(statement.value)
            ]
            if changers and not any(_begins_by_resetting(user, name) for user in users):
                words = (
                    f"`{name}` is set up once, outside the functions, and `{changers[0].name}` "
                    "changes it. So the next call starts from what the last one left. Keep "
                    "it in a variable of the function's own, or in what the function is given."
                )
                finding = _second_name(name, changers[0]) or Finding(words, statement.lineno)
                reset = f"globals()[{name!r}] = {ast.unparse(statement.value)}"
                yield finding._replace(remedy=_beginning_with(reset, case.functions[0]))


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


def _uses_global(function: ast.FunctionDef, name: str) -> bool:
    if any(isinstance(node, ast.Global) and name in node.names for node in ast.walk(function)):
        return True
    own = {*parameters_of(function), *names_in(function, ast.Store)}
    return name in names_in(function) - own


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
            is_changer = isinstance(node, ast.Attribute) and node.attr in {*_CHANGERS, "pop"}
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


def _sealed_loop(case: Case) -> Iterator[Finding]:
    """A `while` with no line that could end it."""
    for loop in _stuck_loops(case):
        has_exit = any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop))
        function = case.file.function_at(loop.lineno)
        tested = names_in(loop.test) - {"len"}
        if not function or any(_uses_global(function, name) for name in tested if name.islower()):
            continue  # another function may be the one to end it
        if not has_exit and not tested & names_in(loop, ast.Store):
            words = (
                f"No line in this loop changes {_tested(loop)}, so {quoted(loop.test)} stays true."
            )
            yield Finding(words, loop.lineno, is_fault=False)


def _slow_loop(case: Case) -> Iterator[Finding]:
    """A `while` that might end. A game's loop is rightly like this, unless it reached a limit."""
    for loop in _stuck_loops(case):
        if case.has_stopped and loop.lineno == case.failure.line:
            words = (
                f"Round after round, {_tested(loop)} comes out the same, so {quoted(loop.test)} "
                "stays true."
            )
            yield Finding(words, loop.lineno, is_fault=False)


def _stuck_loops(case: Case) -> Iterator[ast.While]:
    """Those that were still going, long after the variables of their test had last changed."""
    for loop in case.statements():
        if not isinstance(loop, ast.While) or loop.lineno not in case.ran:
            continue
        rounds, tested = case.ran[loop.lineno].count, names_in(loop.test) - {"len"}
        calls = {called_name(node) for node in ast.walk(loop.test)} - {"", "len"}
        if rounds < _MANY_ROUNDS or not case.is_unfinished or calls or not tested:
            continue
        busy = [run for run in case.ran.values() if run.count > rounds / 2]
        changed = {name for run in busy for name in run.values if len(run.values[name]) > 3}
        if not any(name.partition("[")[0] in tested for name in changed):
            yield loop


def _tested(loop: ast.While) -> str:
    return " or ".join(f"`{name}`" for name in sorted(names_in(loop.test) - {"len"}))


def _private_copy(case: Case) -> Iterator[Finding]:
    """A new value that goes into a variable, and never back into the argument that it came from."""
    wanted, function = case.work.skeleton.get(case.called), case.file.functions.get(case.called)
    if not wanted or not function or case.has_stopped:
        return
    # By variable: the failure's name for what it holds.
    origins = dict(zip(parameters_of(function), wanted.parameters, strict=False))
    statements = [node for node in case.statements() if node.lineno in lines_of(function)]
    for statement in sorted(statements, key=lambda node: node.lineno):
        for name, value in _values_given(statement):
            if name not in origins:
                if isinstance(value, ast.Subscript):
                    owner = origins.get(ast.unparse(value.value))
                    origins[name] = f'{owner}["{text_in(value.slice)}"]'
                continue
            subject = rf"(?<![\w\"]){re.escape(origins[name])}(?![\w\[])"
            if re.search(subject, case.failure.message) and not _is_kept(
                name, statement, statements
            ):
                words = (
                    f"This line gives the variable `{name}` a new value, and leaves the caller's "
                    f"`{origins[name]}` as it was. Change that itself."
                )
                yield Finding(words, statement.lineno)


def _values_given(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """Each variable that a statement sets, with the expression that it gets."""
    pairs: list[tuple[ast.expr, ast.expr]] = []
    if isinstance(statement, ast.AugAssign):
        pairs = [(statement.target, statement.value)]
    elif isinstance(statement, ast.Assign):
        target, value = statement.targets[0], statement.value
        pairs = [(target, value)]
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            pairs = list(zip(target.elts, value.elts, strict=False))
    for target, value in pairs:
        if isinstance(target, ast.Name):
            yield target.id, value


def _is_kept(name: str, change: ast.stmt, statements: list[ast.stmt]) -> bool:
    """Does the variable's new value reach the caller after all?"""
    if isinstance(change, ast.AugAssign) and isinstance(change.value, ast.List):
        return True  # `+=` changes a list itself
    for later in statements:
        if not isinstance(later, ast.Assign) or later.lineno <= change.lineno:
            continue
        if isinstance(later.targets[0], ast.Subscript) and name in names_in(later.value):
            return True
    return False


def _dropped_result(case: Case) -> Iterator[Finding]:
    """A call, on a line of its own, of a step that is there to give a result."""
    for statement in case.statements():
        name = called_name(statement.value) if isinstance(statement, ast.Expr) else ""
        if _promised_result(name, case) not in ("", "None"):
            words = f"`{name}` returns an answer, and this line drops it. Store it, or return it."
            yield Finding(words, statement.lineno, is_fault=False)


def _unused_parameter(case: Case) -> Iterator[Finding]:
    wanted, function = case.work.skeleton.get(case.called), case.file.functions.get(case.called)
    if not wanted or not function or case.has_stopped:
        return
    for name in parameters_of(function)[: len(wanted.parameters)]:
        if name != "self" and name not in names_in(function):
            words = f"`{function.name}` never uses the value of its parameter `{name}`."
            yield Finding(words, function.lineno, is_fault=False)
