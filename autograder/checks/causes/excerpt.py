"""The student's function as a failure shows it, with what each line did in the failing call."""

import ast
import re

from autograder.checks.causes.case import Case
from autograder.checks.student_code import lines_of, own_lines
from autograder.model.result import CodeLine
from autograder.runner import protocol as wire
from autograder.runner.outline import is_remark

_MOST_LINES, _LINES_AROUND = 45, 8
_MOST_CHARACTERS, _MOST_VARIABLES = 200, 2


def excerpt_of(case: Case) -> list[CodeLine]:
    """The functions that took part, with their constants, or the lines around the failure's."""
    file, line = case.file, case.failure.line
    functions = case.functions if case.called else []
    here = file.function_at(line)
    if here and here not in functions:
        functions = [*functions, here]
    numbers = [number for function in functions for number in _code_lines(function, case)]
    constants = [node for node in case.statements if node in file.tree.body and case.called]
    own = [
        number for node in constants if not case.is_given(node.lineno) for number in lines_of(node)
    ]
    numbers = own[:_LINES_AROUND] + numbers
    if len(numbers) > _MOST_LINES and here:
        numbers = _code_lines(here, case)
    if len(numbers) > _MOST_LINES:
        at = numbers.index(line) if line in numbers else 0
        numbers = numbers[max(0, at - _LINES_AROUND) : at + _LINES_AROUND] if at else []
    notes = _notes(case)
    return [
        CodeLine(number, file.lines[number - 1][:_MOST_CHARACTERS].rstrip(), notes.get(number, ""))
        for number in numbers
    ]


def _code_lines(function: ast.FunctionDef, case: Case) -> list[int]:
    """Without blank lines, comments and docstrings."""
    remarks = [node for node in function.body if is_remark(node)]
    skipped = {number for node in remarks for number in lines_of(node)} - {function.lineno}
    numbers = [number for number in lines_of(function) if number not in skipped]
    return [
        number for number in numbers if case.file.lines[number - 1].strip()[:1] not in ("", "#")
    ]


def _notes(case: Case) -> dict[int, str]:
    if not case.watched or not case.ran:
        return {}
    notes = {line: _values(run, case) for line, run in case.ran.items()}
    for function in case.functions:
        for node in ast.walk(function):
            if not isinstance(node, ast.stmt) or node is function or is_remark(node):
                continue
            if isinstance(node, ast.While) and case.has_run(node):
                notes[node.lineno] = _rounds(node, case)
            elif case.has_run(node) and _is_worth_its_inputs(node, case):
                notes[node.lineno] = _inputs(node, case) or notes.get(node.lineno, "")
            elif not case.has_run(node) and not isinstance(node, ast.Global | ast.Pass | ast.Try):
                notes[node.lineno] = "did not run"
    if not case.watched.is_whole and not case.has_stopped:
        # It was ended before the point at which it failed.
        return {line: note for line, note in notes.items() if "=" in note}
    return notes


def _is_worth_its_inputs(statement: ast.stmt, case: Case) -> bool:
    """A test sets nothing, and nor does the line that raised an error, so show what they read."""
    has_raised = case.has_stopped and case.failure.line in own_lines(statement)
    return has_raised or isinstance(statement, ast.If)


def _inputs(statement: ast.stmt, case: Case) -> str:
    """Such as "last time, y is 410, best_y is 400"."""
    run = case.ran.get(statement.lineno)
    if not run:
        return ""
    names = [name for name in run.seen if not any(f"{name}[" in other for other in run.seen)]
    told = [f"{name} is {run.seen[name]}" for name in names if run.seen[name][:1] != "<"]
    lead = "last time, " if run.count > 1 and len(own_lines(statement)) == 1 else ""
    return (lead + ", ".join(told[:3]))[:_MOST_CHARACTERS] if told else ""


def _rounds(loop: ast.While, case: Case) -> str:
    counts = [case.ran[line].count for line in own_lines(loop.body[0]) if line in case.ran]
    if not counts or isinstance(loop.body[0], ast.While | ast.For):
        return ""
    if case.watched and not case.watched.is_whole:
        return "went round and round" if min(counts) > 20 else ""
    return "went round once" if min(counts) == 1 else f"went round {min(counts)} times"


def _values(run: wire.LineRun, case: Case) -> str:
    """Such as "row = 0, 1, 2, ..., 7". The variables that the line itself names come first."""
    words = set(re.findall(r"\w+", case.file.lines[run.place.line - 1]))
    names = [name for name in run.values if set(re.findall(r"\w+", name)) <= words]
    told = []
    for name in (names or list(run.values))[:_MOST_VARIABLES]:
        values = run.values[name]
        if len(set(values) - {"..."}) == 1:
            values = values[:1]
        if values[0].startswith("<") and "method" not in values[0] and "function" not in values[0]:
            continue  # an object that has no words for itself
        if len(", ".join(values)) > 80:
            values = [values[0], "..."] if len(values) > 1 else values
        elif case.watched and not case.watched.has_all_values and "..." in values:
            values = values[:-1]
        lead = "returned" if name == wire.RETURNED else f"{name} ="
        told.append(f"{lead} {', '.join(values)}")
    return "; ".join(told)[:_MOST_CHARACTERS]
