"""Reasons to think that an edit mended a program only by making up for a fault elsewhere."""

import ast
import re

from autograder.checks.causes.case import Case
from autograder.checks.causes.origins import inputs_of
from autograder.checks.student_code import called_name, code_of, names_in, quoted


def doubt_about(line: int, case: Case) -> str:
    """A sentence on where else to look, or empty if the edited line is very likely the fault."""
    return _only_test_of(line, case) or _own_table_in(line, case)


def _only_test_of(line: int, case: Case) -> str:
    """If this line counts something that only one test reads, a sentence on that test."""
    statement, function = case.file.statement_at(line), case.file.function_at(line)
    counter = statement and re.fullmatch(r"(\w+) (\+=|= \1 \+) 1", code_of(statement))
    if not function or not counter:
        return ""
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    readers = [node for node in names if names_in(node) == {counter[1]} and node.lineno != line]
    reader = case.file.statement_at(readers[0].lineno) if len(readers) == 1 else None
    if not isinstance(reader, ast.If | ast.While):
        return ""
    where = f"{quoted(reader.test)} on line {reader.lineno}"
    return f"That count matters only to the limit in {where}, so look there first."


def _own_table_in(line: int, case: Case) -> str:
    """If this line's values come from the student's own table of numbers, a sentence on that."""
    statement = case.file.statement_at(line)
    if not statement or not case.file.function_at(line):
        return ""
    feeders = [source for sources in inputs_of(statement, case).values() for source in sources]
    used = {name for node in [statement, *feeders] for name in names_in(node)}
    for node in case.file.tree.body:
        is_table = isinstance(node, ast.Assign) and isinstance(node.value, ast.Dict | ast.List)
        is_table = is_table and bool(re.search(r"[\[(:] ?-?\d", code_of(node)))
        if is_table and names_in(node, ast.Store) & used and not case.is_given(node.lineno):
            return f"Its values come from the table on line {node.lineno}, so check that first."
    return ""


def calls_of_shared_helper(line: int, case: Case) -> list[ast.Call]:
    """If this line is in a function that other steps need too, the failing call's calls of it."""
    helper = case.file.function_at(line)
    if not helper or helper.name == case.called:
        return []
    calls = [node for node in case.file.nodes if isinstance(node, ast.Call)]
    calls = [call for call in calls if called_name(call) == helper.name]
    here = [call for call in calls if case.file.function_at(call.lineno) in case.functions]
    return here if here != calls or helper.name in case.work.skeleton else []
