"""Finds the one `if` whose test sent the failing call the wrong way."""

import ast

from autograder.checks.causes.case import Case, Finding
from autograder.checks.causes.edit import replacement
from autograder.checks.causes.origins import inputs_of, line_numbers
from autograder.checks.causes.stuck_loops import MANY_ROUNDS
from autograder.checks.causes.trials import EFFORT, Trials
from autograder.checks.student_code import lines_of, own_lines, quoted

# The test's own value, apart from the nth time, when it is the opposite.
_OPPOSITE = "(not ({test})) == (next(globals().setdefault('', iter(range(1, 9**9)))) == {nth})"


def find_deciding_test(case: Case, trials: Trials) -> Finding | None:
    """Turn each test round, the last time that it ran. If only one mends the call, it decided."""
    if not trials.is_last_call:
        return None  # the check judged several calls together
    tests = [node for node in case.statements if isinstance(node, ast.If)]
    tests = [node for node in tests if len(own_lines(node)) == 1 and node.lineno in case.ran]
    if len(tests) * trials.effort_of_one > EFFORT / 3:
        return None  # that would leave too little for edits
    deciding: list[ast.If] = []
    for node in sorted(tests, key=lambda node: -node.lineno):
        if _holds_any(node, deciding):
            continue
        if case.is_unfinished and case.ran[node.lineno].count > MANY_ROUNDS:
            continue  # an endless loop has no last time
        code = _OPPOSITE.format(test=ast.unparse(node.test), nth=case.ran[node.lineno].count)
        if trials.mends_the_call(replacement(node.test, code, "", case.file), case.file):
            deciding.append(node)
    if len(deciding) != 1:
        return None
    [node] = deciding
    when = " the last time" if case.ran[node.lineno].count > 1 else ""
    words = (
        f"The test {quoted(node.test)} on line {node.lineno} decided it: when I made that go the "
        f"other way{when}, this call came out right."
    )
    for name, sources in inputs_of(node, case).items():
        words += f" `{name}` there comes from {line_numbers(sources)}."
    return Finding(words, node.lineno, is_fault=False, is_cause=False)


def _holds_any(outer: ast.stmt, others: list[ast.If]) -> bool:
    """Skipping a whole block also skips a wrong test in it, so the inner one says more."""
    return any(other.lineno in lines_of(outer) for other in others)
