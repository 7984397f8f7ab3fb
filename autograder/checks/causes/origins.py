"""Follows a wrong value back through the lines that set it."""

import ast
import re
from collections.abc import Sequence

from autograder.checks.causes.case import Case, Finding
from autograder.checks.student_code import (
    CHANGERS,
    called_name,
    code_of,
    lines_of,
    names_in,
    own_lines,
    text_in,
)

_WRONG_ENTRY = re.compile(r"""I expected (\w+|the result)\[["'](\w+)["']\] to""")
_NO_ENTRY = re.compile(r"I expected (\w+|the result) to have the key '(\w+)'")
_SIMPLE = ast.Assign | ast.AugAssign | ast.Expr | ast.Delete
Line = ast.stmt | ast.expr  # a statement, or one entry of a dict that is written over many lines


def find_origin(case: Case) -> Finding | None:
    return _origin_of_entry(case) or _skipped_call(case)


def _wrong_entry(case: Case) -> re.Match[str] | None:
    """The name of the dict that the failure is about, and the key."""
    return _WRONG_ENTRY.search(case.failure.message) or _NO_ENTRY.search(case.failure.message)


def _skipped_call(case: Case) -> Finding | None:
    """For a function that the failure asks for: the lines that would have called it."""
    if case.has_stopped:
        return None
    asked_for = re.findall(
        r"(?:call|needs?|goes to|reach) `(\w+)`", f"{case.failure.message} {case.failure.hint}"
    )
    nodes = [node for function in case.functions for node in ast.walk(function)]
    for name in asked_for:
        calls: list[Line] = [
            node for node in nodes if isinstance(node, ast.Call) and called_name(node) == name
        ]
        if calls and not any(_has_run(call, case) for call in calls):
            words = (
                f"`{name}` is called only on {line_numbers(calls)}, which did not run this time."
            )
            return Finding(words, calls[0].lineno, is_fault=False, is_cause=False)
    return None


def _origin_of_entry(case: Case) -> Finding | None:
    """For a wrong entry of a dict: which lines gave it its value, or that none did."""
    entry = _wrong_entry(case)
    if not entry or not case.ran or case.has_stopped:
        return None
    setters = _setters_of_key(entry[2], case)
    ran = [line for line in setters if _has_run(line, case)]
    promise = case.work.skeleton.get(case.called)
    is_argument = promise and entry[1] in promise.parameters
    if is_argument and ran and all(_is_returned_entry(line, case) for line in ran):
        words = (
            f"Line {ran[0].lineno} returns a new dict, and leaves the caller's `{entry[1]}` as it "
            "was. Change that itself."
        )
        return Finding(words, ran[0].lineno, is_fault=False)
    if ran:
        words = f"In this call, only {line_numbers(ran)} set it."
        place = ran[-1]
        words += tell_inputs(place, case)
        tests = [outer for outer in case.file.around(place) if isinstance(outer, ast.If)]
        if tests:
            words += f" It ran because of the test on line {tests[0].lineno}."
            words += tell_inputs(tests[0], case)
        return Finding(words, place.lineno, is_fault=False, is_cause=False)
    if setters:
        words = f"It is set only on {line_numbers(setters)}, which did not run in this call."
        return Finding(words, setters[0].lineno, is_fault=False, is_cause=False)
    function = case.file.functions.get(case.called)
    if function and is_argument and case.watched and case.watched.has_all_values:
        words = f"No line of `{function.name}` changed it."
        return Finding(words, function.lineno, is_fault=False, is_cause=False)
    return None


def _is_returned_entry(line: Line, case: Case) -> bool:
    return isinstance(case.file.statement_at(line.lineno), ast.Return)


def suspects(case: Case, lines: list[int]) -> set[int]:
    """These lines and those that set any wrong entry, with the lines that feed or guard them."""
    entry = _wrong_entry(case)
    nodes: list[Line] = _setters_of_key(entry[2], case) if entry else []
    nodes += filter(None, map(case.file.statement_at, lines))
    found: set[int] = set()
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            continue
        found.update(own_lines(node) if isinstance(node, ast.stmt) else lines_of(node))
        for sources in inputs_of(node, case).values():
            found.update(source.lineno for source in sources)
        found.update(outer.lineno for outer in case.file.around(node) if isinstance(outer, ast.If))
    return found


def inputs_of(line: Line, case: Case) -> dict[str, list[Line]]:
    """For each variable that a line reads, the other lines of its function that ran and set it."""
    function = case.file.function_at(line.lineno)
    inputs: dict[str, list[Line]] = {}
    if not function:
        return inputs
    reading = line.test if isinstance(line, ast.If | ast.While) else line
    read = {code_of(node) for node in ast.walk(reading) if isinstance(node, ast.expr)}
    for node in case.statements:
        if isinstance(node, ast.Assign | ast.AugAssign) and node.lineno in lines_of(function):
            for name in sorted(_set_by(node) & read):
                if _may_come_before(node, line, case) and not _is_second_name(node):
                    inputs.setdefault(name, []).append(node)
        elif isinstance(node, ast.Expr) and called_name(node.value) in CHANGERS:
            name = code_of(node).partition(".")[0]
            if name in inputs and _may_come_before(node, line, case):
                inputs[name].append(node)
    return inputs


def tell_inputs(line: Line, case: Case) -> str:
    """A sentence for each of a line's inputs, each after a space."""
    inputs = inputs_of(line, case)
    return "".join(f" `{name}` there comes from {line_numbers(inputs[name])}." for name in inputs)


def _set_by(node: ast.Assign | ast.AugAssign) -> set[str]:
    """The variables, or the entry of a dict, that it gives a value to."""
    target = node.targets[0] if isinstance(node, ast.Assign) else node.target
    return names_in(node, ast.Store) | {code_of(target)}


def _may_come_before(one: Line, other: Line, case: Case) -> bool:
    """Is it above the other, or below it in the same loop?"""
    is_in_loop = any(one.lineno in lines_of(loop) for loop in case.file.loops_around(other))
    return one.lineno < other.lineno or (is_in_loop and one.lineno > other.lineno)


def _is_second_name(node: ast.Assign | ast.AugAssign) -> bool:
    """Such as `snake = game["snake"]`, which works nothing out."""
    return isinstance(node, ast.Assign) and bool(re.fullmatch(r'\w+\["\w+"\]', code_of(node.value)))


def _setters_of_key(key: str, case: Case) -> list[Line]:
    """The lines that changed the entry with this key, or are written to."""
    nodes = [node for function in case.file.with_helpers(case.called, case.failure.stand_ins)
             for node in ast.walk(function)]  # fmt: skip
    found: list[Line] = []
    for node in nodes:
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            found += [value for other, value in pairs if other and text_in(other) == key]
        elif isinstance(node, ast.keyword) and node.arg == key:
            found.append(node.value)
        elif isinstance(node, _SIMPLE) and _names_key(node, key):
            found.append(node)
    if not found:  # a line may reach it by a second name, or by a key in a variable
        for number, run in case.ran.items():
            statement = case.file.statement_at(number)
            if statement and any(name.endswith(f'["{key}"]') for name in run.values):
                found.append(statement)
    return sorted(found, key=lambda line: line.lineno)


def _names_key(statement: ast.stmt, key: str) -> bool:
    """Is it like `game["food"] = ...`, `game["food"].pop()` or `show(display, "food", ...)`?"""
    entry = rf'\w+\["{key}"\]'
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        call = statement.value
        is_changer = called_name(call) in CHANGERS or called_name(call).startswith("set")
        is_on_entry = bool(re.match(entry, code_of(call.func)))
        return (is_changer and is_on_entry) or key in map(text_in, call.args)
    return bool(re.match(rf"(del )?{entry}", code_of(statement)))


def _has_run(line: Line, case: Case) -> bool:
    statement = case.file.statement_at(line.lineno)
    return bool(statement and case.has_run(statement))


def line_numbers(lines: Sequence[Line]) -> str:
    """Such as "line 4" or "lines 4, 6 and 9"."""
    *others, last = map(str, sorted({line.lineno for line in lines}))
    return f"lines {', '.join(others)} and {last}" if others else f"line {last}"
