"""Habits in the code that explain a failure of a certain sort, but are harmless in others."""

import ast
import re
from collections.abc import Iterator

from autograder.checks.causes.case import Case, Finding, first_finding
from autograder.checks.causes.origins import line_numbers
from autograder.checks.causes.places import ENDLESS
from autograder.checks.causes.stuck_loops import endless_loop, sealed_loop, slow_loop
from autograder.checks.student_code import (
    CHANGERS,
    called_name,
    code_of,
    lines_of,
    names_in,
    parameters_of,
    text_in,
    uses_global,
)
from autograder.runner.outline import is_remark

_GIVE_NONE = CHANGERS - {"pop"} | {"shuffle", "print", "move", "setFill", "setText", "undraw"}
_NEW_LISTS = {
    "sort": "`sorted(...)` returns a new list, and leaves the old one as it was.",
    "reverse": "`[::-1]` gives a new list, and leaves the old one as it was.",
}
_NO_WORDS = re.compile(r"window (to say|says)|no message|is empty|saw none|no text")


def find_source_of_value(case: Case) -> Finding | None:
    """The line that made the None, or changed the argument, that a failure shows."""
    return first_finding(case, _stored_none, _bare_return, _changed_argument)


def find_habit(case: Case) -> Finding | None:
    return first_finding(
        case,
        sealed_loop,
        slow_loop,
        _private_copy,
        _dropped_result,
        _unreached_return,
        _step_called_at_the_top,
        _positions_for_items,
        _unused_parameter,
        endless_loop,
        _unused_result,
        _printed_for_shown,
    )


def _stored_none(case: Case) -> Iterator[Finding]:
    if "None" not in case.failure.message:
        return
    for node in case.expressions:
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
            advice = _NEW_LISTS.get(name, "Call it on a line of its own.")
            words = f"`{name}` does its work and returns None. {advice}"
            yield Finding(words, node.lineno)


def _bare_return(case: Case) -> Iterator[Finding]:
    function = case.file.functions.get(case.called)
    if case.failure.kind != "Returns nothing" or not case.ran:
        return
    for node in case.statements:
        is_bare = isinstance(node, ast.Return) and not node.value
        if is_bare and case.file.function_at(node.lineno) is function:
            yield Finding("A `return` with no value after it gives None.", node.lineno)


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
            if re.search(rf"\b{name}\b", case.file.lines[place.line - 1]):
                yield Finding(words, place.line)
                continue
            namings = [node for node in case.statements if code_of(node).endswith(f" = {name}")]
            line = namings[0].lineno if namings else place.line
            words = (
                f"`=` does not copy: it gives the same thing a second name. So line {place.line} "
                f"changes the `{name}` that the function was given."
            )
            yield Finding(words, line)


def _private_copy(case: Case) -> Iterator[Finding]:
    """A new value that goes into a variable, and never back into the argument that it came from."""
    wanted, function = case.work.skeleton.get(case.called), case.file.functions.get(case.called)
    if not wanted or not function or case.has_stopped:
        return
    # By variable: the failure's name for what it holds.
    origins = dict(zip(parameters_of(function), wanted.parameters, strict=False))
    statements = [node for node in case.statements if node.lineno in lines_of(function)]
    for statement in sorted(statements, key=lambda node: node.lineno):
        for name, value in _values_given(statement):
            if name not in origins:
                if isinstance(value, ast.Subscript):
                    owner = origins.get(ast.unparse(value.value))
                    origins[name] = f'{owner}["{text_in(value.slice)}"]'
                continue
            subject = rf"(?<![\w\"]){re.escape(origins[name])}(?!\w)"
            is_subject = re.search(subject, case.failure.message.replace("'", '"'))
            if is_subject and not _is_kept(name, statement, statements):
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
    for statement in case.statements:
        name = called_name(statement.value) if isinstance(statement, ast.Expr) else ""
        if _promised_result(name, case) not in ("", "None"):
            words = f"`{name}` returns an answer, and this line drops it. Store it, or return it."
            yield Finding(words, statement.lineno, is_fault=False)


def _unreached_return(case: Case) -> Iterator[Finding]:
    function = case.file.functions.get(case.called)
    if case.failure.kind != "Returns nothing" or not function or not case.ran:
        return
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    if returns and not any(map(case.has_run, returns)):
        words = (
            "It came to its end without reaching a `return`. Either this case needs one too, or "
            f"a test kept it from the one on {line_numbers(returns)}."
        )
        last = max(
            (line for line in case.ran if line in lines_of(function)), default=function.lineno
        )
        yield Finding(words, last, is_fault=False)


def _step_called_at_the_top(case: Case) -> Iterator[Finding]:
    """A trial that was left outside the functions. Only a run of the whole program meets it."""
    if case.called or case.work.lab.layout.parts:
        return
    for node in case.file.tree.body:
        name = called_name(node.value) if isinstance(node, ast.Expr) else ""
        if name != "main" and name in case.work.lab.defined_steps:
            words = (
                f"Line {node.lineno} is outside any function, so it calls `{name}` at every start."
            )
            yield Finding(words, node.lineno, is_fault=False, is_cause=False)


def _positions_for_items(case: Case) -> Iterator[Finding]:
    """A loop over the positions in a list, in a function that never looks into that list."""
    for loop in case.statements:
        function = case.file.function_at(loop.lineno)
        if not isinstance(loop, ast.For | ast.While) or not function:
            continue
        over = re.search(r"(\w+) (?:in range\((?:0, )?|< )len\((\w+)\)", code_of(loop))
        if not over or not re.search(rf"\[{over[1]}\]|\w = {over[1]}\n", ast.unparse(loop)):
            continue
        if over[2] not in re.findall(r"\w+", _without_lengths(function)):
            words = (
                f"`{over[1]}` counts the positions 0, 1, 2 and so on. No line looks at what "
                f"`{over[2]}` holds at those positions."
            )
            yield Finding(words, loop.lineno, is_fault=False)


def _without_lengths(function: ast.FunctionDef) -> str:
    """Its code, with no docstring and no calls of `len`."""
    code = "\n".join(ast.unparse(node) for node in function.body if not is_remark(node))
    return re.sub(r"\blen\(\w+\)", "", code)


def _unused_result(case: Case) -> Iterator[Finding]:
    for node in case.statements:
        function = case.file.function_at(node.lineno)
        if not function or not isinstance(node, ast.Assign) or not case.ran:
            continue
        name = code_of(node.targets[0])
        is_own = name.isidentifier() and name != "_" and not uses_global(function, name)
        if is_own and name not in names_in(function) and not isinstance(node.value, ast.Constant):
            words = f"Line {node.lineno} gives `{name}` a value that no line uses."
            if name in parameters_of(function):
                words += " A new value for a parameter never reaches the caller: return it."
            line = case.failure.line if case.has_stopped else node.lineno
            yield Finding(words, line, is_fault=False, is_cause=False)


def _printed_for_shown(case: Case) -> Iterator[Finding]:
    """A `print`, in a call that was meant to put words in a window."""
    if not case.ran or not case.failure.recording or not _NO_WORDS.search(case.failure.message):
        return
    for node in case.expressions:
        if called_name(node) == "print":
            words = f"The `print` on line {node.lineno} writes in the terminal, not in the window."
            yield Finding(words, node.lineno, is_fault=False, is_cause=False)


def _unused_parameter(case: Case) -> Iterator[Finding]:
    wanted, function = case.work.skeleton.get(case.called), case.file.functions.get(case.called)
    if not wanted or not function or case.failure.kind in ENDLESS:
        return
    for name in parameters_of(function)[: len(wanted.parameters)]:
        if name != "self" and name not in names_in(function):
            words = f"`{function.name}` never uses the value of its parameter `{name}`."
            line = case.failure.line if case.has_stopped else function.lineno
            yield Finding(words, line, is_fault=False, is_cause=not case.has_stopped)
