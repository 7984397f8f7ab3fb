"""Reads an error together with the values on the line that raised it."""

import ast
import re
from collections.abc import Iterator

from autograder.checks.causes.case import Case, Finding
from autograder.checks.causes.origins import line_numbers
from autograder.checks.pictures.figures import with_article
from autograder.checks.student_code import (
    called_name,
    code_of,
    names_in,
    own_lines,
    parameters_of,
    quoted,
)

# By the name of its type in an error: how a value of that type begins, in words.
_BEGINNINGS = {
    "NoneType": "None$", "str": "['\"]", "int": r"-?\d+$", "float": r"-?\d+\.", "list": r"\[",
    "tuple": r"\(", "dict": r"\{", "set": r"\{", "bool": "True|False",
}  # fmt: skip
_RAN_OUT = ("Index out of range", "Nothing to take")
_WRONG_TYPE = re.compile(r"'(\w+)' object|type:? '(\w+)'|This (int|float) ")


def explain_error(case: Case) -> Finding | None:
    """Name the value that the line could not use, and say where it came from."""
    statement = case.file.statement_at(case.failure.line)
    if not (case.has_stopped and case.ran and statement):
        return None
    nodes = [node for node in ast.walk(statement) if isinstance(node, ast.expr)]
    nodes = [node for node in nodes if node.lineno in own_lines(statement)]
    about_loop = _about_loop(statement, case)
    for look in (_bad_index, _missing_key, _unset_variable, _bad_text, _wrong_type):
        for words in look(case, nodes):
            return Finding(words + about_loop, case.failure.line, is_fault=False)
    if about_loop:
        return Finding(case.failure.hint + about_loop, case.failure.line, is_fault=False)
    return None


def _about_loop(statement: ast.stmt, case: Case) -> str:
    """For a list that ran out after some rounds: a sentence on what kept the loop going."""
    loops = case.file.loops_around(statement)
    if not loops or case.failure.kind not in _RAN_OUT:
        return ""
    run = case.ran.get(loops[0].lineno)
    if not run or run.count <= 1:
        return ""
    where = f"{quoted(loops[0])} on line {loops[0].lineno}"
    return f" Either {where} goes too far, or a test should have turned this case away."


def _bad_index(case: Case, nodes: list[ast.expr]) -> Iterator[str]:
    if case.failure.kind != "Index out of range":
        return
    for node in nodes:
        if not isinstance(node, ast.Subscript):
            continue
        length, index = _length(case.value_at(node.value)), _index(node.slice, case)
        if length == 0:
            advice = " To add an item, use `append`." if isinstance(node.ctx, ast.Store) else ""
            yield f"{quoted(node.value)} is empty here.{advice}{_source(node.value, case)}"
        elif length and index is not None and index >= length:
            sources = "".join(_source(part, case) for part in ast.walk(node.slice))
            yield (
                f"{quoted(node.value)} has the positions 0 to {length - 1}, but this line asks "
                f"for position {index}.{sources}"
            )


def _length(value: str) -> int | None:
    """Of a list or string in words, unless those were cut short or hold objects."""
    try:
        return None if " ... " in value else len(ast.literal_eval(value))
    except (SyntaxError, ValueError, TypeError):
        return None


def _index(node: ast.expr, case: Case) -> int | None:
    """The value of a number, a variable or a sum of those."""
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        left, right = _index(node.left, case), _index(node.right, case)
        return None if left is None or right is None else left + right
    value = case.value_at(node) or code_of(node)
    return int(value) if value.isdecimal() else None


def _missing_key(case: Case, nodes: list[ast.expr]) -> Iterator[str]:
    for node in nodes:
        if not isinstance(node, ast.Subscript):
            continue
        key = case.value_at(node.slice) or code_of(node.slice)
        if case.failure.message.endswith(f"KeyError: {key}"):
            words = f"{quoted(node.value)} has no key {key}, and reading a key does not make it."
            yield words + _source(node.slice, case)


def _unset_variable(case: Case, nodes: list[ast.expr]) -> Iterator[str]:
    found = re.search(r"UnboundLocalError.*?'(\w+)'", case.failure.message)
    function = case.file.function_at(case.failure.line)
    if not found or not function:
        return
    name, setters = found[1], _setters(found[1], function)
    outside = case.work.files[case.file.name]
    if name in outside.names:
        yield (
            f"`{name}` is a function, but a variable has the same name on {line_numbers(setters)}. "
            f"That hides the function everywhere in `{function.name}`. Rename the variable."
        )
    elif name in outside.variables:
        yield (
            f"Because of the `=` on {line_numbers(setters)}, `{name}` here is a new variable of "
            f"`{function.name}`, and not the one outside it. To use that one, rename the new "
            "one. To start afresh in each call, give it a first value in the function."
        )
    elif setters:
        yield (
            f"`{name}` gets a value only on {line_numbers(setters)}, and in this call none of that "
            "came first. Do the tests around them leave out this case, or is a first value missing?"
        )


def _bad_text(case: Case, nodes: list[ast.expr]) -> Iterator[str]:
    found = re.search(r"invalid literal for int.*: (.*)", case.failure.message)
    if found:
        text = "an empty string" if found[1] == "''" else found[1]
        yield f"`int` was given {text}, so no test before it stops that text. {case.failure.hint}"


def _wrong_type(case: Case, nodes: list[ast.expr]) -> Iterator[str]:
    found = _WRONG_TYPE.search(case.failure.message)
    if not found:
        return
    kind = found[1] or found[2] or found[3]
    beginning = _BEGINNINGS.get(kind, rf"<?{kind}\b")
    alike = {code_of(node): node for node in nodes if re.match(beginning, case.value_at(node))}
    if len(alike) != 1:
        return
    [node] = alike.values()
    words = f"{quoted(node)} is {case.value_at(node)} here.{_source(node, case)}"
    user = case.file.parents[node]
    if kind != "NoneType" and isinstance(user, ast.Call) and user.func is not node:
        advice = " `list(...)` makes a list of it." if kind in ("set", "dict") else ""
        if case.failure.kind == "Needs a whole number":
            advice = f" {case.failure.hint}"
        yield f"{words} {quoted(user.func)} cannot use {with_article(kind)}.{advice}"
    elif kind == "NoneType" and _source(node, case):
        yield f"{words} If it can rightly be None, test for that before anything uses it."
    else:
        yield f"{words} {case.failure.hint if case.failure.is_cause else ''}".strip()


def _source(node: ast.AST, case: Case) -> str:
    """A sentence on where a variable got its value, after a space. Empty if that is not known."""
    function = case.file.function_at(case.failure.line)
    if not isinstance(node, ast.Name) or not function:
        return ""
    setters = [line for line in _setters(node.id, function) if line.lineno in case.ran]
    if setters:
        return f" `{node.id}` comes from {line_numbers(setters)}."
    calls = [call for call in case.expressions if called_name(call) == function.name]
    if calls and node.id in parameters_of(function):
        return f" `{node.id}` comes from the call on {line_numbers(calls)}."
    return ""


def _setters(name: str, function: ast.FunctionDef) -> list[ast.stmt | ast.expr]:
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    return [node for node in names if name in names_in(node, ast.Store)]
