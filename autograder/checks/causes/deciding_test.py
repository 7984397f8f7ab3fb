"""Finds the one `if` whose test sent the failing call the wrong way."""

import ast

from autograder.checks.causes.case import Case, Finding
from autograder.checks.causes.edit import replacement
from autograder.checks.causes.origins import tell_inputs
from autograder.checks.causes.trials import EFFORT, Trials
from autograder.checks.student_code import lines_of, quoted


def find_deciding_test(case: Case, trials: Trials) -> Finding | None:
    """Turn each test round in turn. If only one of those mends the call, that test decided it."""
    tests = [node for node in case.statements if isinstance(node, ast.If) and _ran_once(node, case)]
    if not trials.is_last_call or len(tests) * trials.effort_of_one > EFFORT / 3:
        return None  # the check judged several calls together, or too little is left for edits
    deciding: list[ast.If] = []
    for node in sorted(tests, key=lambda node: -node.lineno):
        opposite = replacement(node.test, f"not ({ast.unparse(node.test)})", "", case.file)
        if not _holds_any(node, deciding) and trials.mends_the_call(opposite, case.file):
            deciding.append(node)
    if len(deciding) != 1:
        return None
    [node] = deciding
    words = (
        f"The test {quoted(node.test)} on line {node.lineno} decided it: when I made that go the "
        "other way, this call came out right."
    )
    words += tell_inputs(node, case)
    return Finding(words, node.lineno, is_fault=False, is_cause=False)


def _ran_once(node: ast.If, case: Case) -> bool:
    """In a loop, turning a test round often just leaves early, which mends a call by accident."""
    if case.file.loops_around(node):
        return False
    return node.lineno in case.ran and case.ran[node.lineno].count == 1


def _holds_any(outer: ast.stmt, others: list[ast.If]) -> bool:
    """Skipping a whole block also skips a wrong test in it, so the inner one says more."""
    return any(other.lineno in lines_of(outer) for other in others)
