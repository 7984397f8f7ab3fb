"""Loops that were still going when a call was stopped."""

import ast
from collections.abc import Iterator

from autograder.checks.causes.case import Case, Finding
from autograder.checks.causes.places import ENDLESS
from autograder.checks.student_code import called_name, names_in, quoted, uses_global

_MANY_ROUNDS = 20


def sealed_loop(case: Case) -> Iterator[Finding]:
    """A `while` with no line that could end it."""
    for loop in _stuck_loops(case):
        has_exit = any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop))
        function = case.file.function_at(loop.lineno)
        tested = names_in(loop.test) - {"len"}
        if not function or any(uses_global(function, name) for name in tested if name.islower()):
            continue  # another function may be the one to end it
        if not has_exit and not tested & names_in(loop, ast.Store):
            words = (
                f"No line in this loop changes {_tested(loop)}, so {quoted(loop.test)} stays true."
            )
            yield Finding(words, loop.lineno, is_fault=False)


def slow_loop(case: Case) -> Iterator[Finding]:
    """A `while` that might end. A game's loop is rightly like this, unless it reached a limit."""
    for loop in _stuck_loops(case):
        if case.has_stopped and loop.lineno == case.failure.line:
            words = (
                f"Round after round, {_tested(loop)} comes out the same, so {quoted(loop.test)} "
                "stays true."
            )
            words += _unreached_change(loop, case)
            # A check's own hint for an endless loop knows more, and stays.
            yield Finding(words, loop.lineno, is_fault=False, is_cause=case.failure.is_cause)


def endless_loop(case: Case) -> Iterator[Finding]:
    """The outermost `while` that was still going at a limit, and its ways out that never ran."""
    if case.failure.kind not in ENDLESS:
        return
    for loop in case.statements:
        run = case.ran.get(loop.lineno)
        if not isinstance(loop, ast.While) or not run or run.count < _MANY_ROUNDS:
            continue
        words = f"The loop on line {loop.lineno} never ended.{_unreached_change(loop, case)}"
        yield Finding(words, loop.lineno, is_fault=False, is_cause=False)


def _unreached_change(loop: ast.While, case: Case) -> str:
    for node in ast.walk(loop):
        if not isinstance(node, ast.stmt) or case.has_run(node):
            continue
        is_change = isinstance(node, ast.Assign | ast.AugAssign)
        is_change = is_change and bool(names_in(node, ast.Store) & names_in(loop.test))
        if is_change or isinstance(node, ast.Break | ast.Return):
            return f" Line {node.lineno} could end it, but is never reached."
    return ""


def _stuck_loops(case: Case) -> Iterator[ast.While]:
    """Those that were still going, long after the variables of their test had last changed."""
    for loop in case.statements:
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
