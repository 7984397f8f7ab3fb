"""Gives a failure a closer hint when the student's code shows its cause. No score changes."""

import ast
import re
from functools import wraps

from autograder.checks import CheckFailed

_NEEDS_CALL_OF = {
    "No pug lights up": "highlight",
    "A click lights no pug": "highlight",
    "Counts clicks during playback": "forget_clicks",
}
_ON_THE_PAGE = "pugs|next_click|forget_clicks|set_button|set_headline|set_note|show_progress"


def naming_the_cause(check):
    """Decorates a check."""

    @wraps(check)
    def checked(student, **inputs):
        try:
            check(student, **inputs)
        except CheckFailed as failure:
            if student.last_run:
                _reword(failure, student.last_run.name, _nodes(student, student.last_run.name))
            raise

    return checked


def _reword(failure, step, nodes):
    statements = [node.value for node in nodes if isinstance(node, ast.Expr)]
    for node in statements:
        if isinstance(node, ast.Attribute) and node.attr == _NEEDS_CALL_OF.get(failure.kind):
            failure.line = node.lineno
            failure.hint = f"The parentheses are missing. To call it, write `{node.attr}()`."
    used = {_called(node) for node in nodes if node not in statements}
    met_none = re.search("not None$|NoneType", failure.message)
    if met_none and "score_round" in used:
        failure.hint = "`score_round` changes the game and returns nothing. Call it with no `=`."
    elif met_none and "append" in used:
        failure.hint = "`append` changes its list and returns nothing. Give it a line of its own."
    elif step == "high_scores" and "read_scores" in used and failure.kind == "Wrong result":
        failure.hint = "Use the scores in the parameter `lines`. Do not read the saved ones here."
    elif step == "play_round" and failure.kind == "Unknown name":
        if name := re.search(f"the name `({_ON_THE_PAGE})`", failure.message):
            failure.hint = f"That belongs to the page. Write `page.{name[1]}`."
        elif name := re.search("the name `(sequence|rounds|longest|score)`", failure.message):
            failure.hint = f'That is kept in the game. Write `game["{name[1]}"]`.'


def _called(node):
    """The name of the function or method that this node calls, if it is a call."""
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else None


def _nodes(student, step):
    """Every part of this step's function."""
    try:
        tops = ast.parse(student.files.get("puggy.py", b"")[:100_000]).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    functions = {top.name: top for top in tops if isinstance(top, ast.FunctionDef)}
    return list(ast.walk(functions[step])) if step in functions else []
