"""Edits that might undo a line's being in the wrong place, or keeping the wrong thing."""

import ast
from collections.abc import Iterator

from autograder.checks.causes.case import Case
from autograder.checks.causes.edit import Change, Edit, place_of, replacement
from autograder.checks.student_code import called_name, code_of, names_in, quoted, variables_before
from autograder.runner.outline import is_remark

_FARTHEST = 3  # how many statements one may be moved past, or moved with


def indents(case: Case) -> Iterator[Edit]:
    """Move lines out of the end of a block, or into it."""
    subject = "how far this line is indented"
    for outer in case.statements:
        if not isinstance(outer, ast.For | ast.While | ast.If | ast.With | ast.Try):
            continue
        parent, field, block = place_of(outer, case.file)
        before, after = block[: block.index(outer) + 1], block[block.index(outer) + 1 :]
        inner, part = _last_block(outer)
        inside = getattr(inner, part)
        for count in range(1, min(len(inside) - 1, _FARTHEST) + 1):
            moved = [*before, *inside[-count:], *after]
            changes = [(inner, part, inside[:-count]), (parent, field, moved)]
            yield Edit(inside[-count].lineno, subject, changes, moved=inside[-count:])
        for count in range(1, min(len(after), _FARTHEST) + 1):
            if isinstance(after[count - 1], ast.Return) and not isinstance(outer, ast.If):
                break
            rest = [*before, *after[count:]]
            changes = [(inner, part, inside + after[:count]), (parent, field, rest)]
            yield Edit(after[0].lineno, subject, changes, moved=after[:count])


def branches(case: Case) -> Iterator[Edit]:
    """Confuse `if`, `elif` and `while`, or forget to leave after an `if`."""
    for node in case.statements:
        if not isinstance(node, ast.If):
            continue
        parent, field, block = place_of(node, case.file)
        before, after = block[: block.index(node) + 1], block[block.index(node) + 1 :]
        if _has_elif(node):
            apart = [(node, "orelse", []), (parent, field, [*before, node.orelse[0], *after])]
            subject = f"whether this `elif` should depend on the test on line {node.lineno}"
            yield Edit(node.orelse[0].lineno, subject, apart)
            yield _other_branch_first(node)
        elif not node.orelse and after and isinstance(after[0], ast.If):
            joined = [(node, "orelse", after[:1]), (parent, field, [*before, *after[1:]])]
            subject = f"whether this `if` should be tried when the one on line {node.lineno} holds"
            yield Edit(after[0].lineno, subject, joined)
        if not case.has_run(node.body[0]) or isinstance(node.body[-1], ast.Return | ast.Break):
            continue
        subject = "whether the function should go on after the lines under this `if`"
        yield Edit(
            node.lineno, subject, [(node, "body", [*node.body, ast.Return()])], is_at_fault=False
        )
        if not node.orelse and any(names_in(node.test) & _mentions(line) for line in node.body):
            loop = [*before[:-1], ast.While(node.test, node.body, []), *after]
            yield Edit(node.lineno, "whether testing this once is enough", [(parent, field, loop)])


def _other_branch_first(node: ast.If) -> Edit:
    other = node.orelse[0]
    changes: list[Change] = []
    for field in ("test", "body"):
        changes += [(node, field, getattr(other, field)), (other, field, getattr(node, field))]
    subject = f"the order of this test and the one on line {other.lineno}: the first true one wins"
    return Edit(node.lineno, subject, changes, False, other.lineno)


def needless_tests(case: Case) -> Iterator[Edit]:
    """Run the lines under an `if` every time."""
    for node in case.statements:
        if isinstance(node, ast.If) and not node.orelse and not case.has_run(node.body[0]):
            subject = f"whether the lines under {quoted(node)} should depend on that test"
            yield replacement(node.test, "True", subject, case.file)


def missing_breaks(case: Case) -> Iterator[Edit]:
    """Leave a loop once it has added something."""
    for node in case.statements:
        is_adding = isinstance(node, ast.Expr) and called_name(node.value) == "append"
        if is_adding and case.file.loops_around(node):
            parent, field, block = place_of(node, case.file)
            subject = "whether the loop should go on after this line"
            yield Edit(node.lineno, subject, [(parent, field, [*block, ast.Break()])], False)


def missing_lines(case: Case) -> Iterator[Edit]:
    """Copy a line that did not run to the start of a branch that did."""
    nodes = [node for function in case.functions for node in ast.walk(function)]
    for line in nodes:
        if not isinstance(line, ast.Assign | ast.AugAssign | ast.Expr) or case.has_run(line):
            continue
        if is_remark(line):
            continue
        for node in case.statements:
            is_near = case.file.function_at(node.lineno) is case.file.function_at(line.lineno)
            if not isinstance(node, ast.If) or not is_near:
                continue
            for field in ("body",) if _has_elif(node) else ("body", "orelse"):
                block = getattr(node, field)
                if block and case.has_run(block[0]):
                    subject = f"what this branch leaves out, and line {line.lineno} does"
                    changes: list[Change] = [(node, field, [line, *block])]
                    yield Edit(block[0].lineno, subject, changes, False, line.lineno)


def loop_tops(case: Case) -> Iterator[Edit]:
    """Repeat a line from above a loop inside it, or take one out of the loop."""
    for loop in case.statements:
        if not isinstance(loop, ast.For | ast.While):
            continue
        parent, field, block = place_of(loop, case.file)
        at = block.index(loop)
        for line in block[:at][-_FARTHEST:]:
            if isinstance(line, ast.Assign) and not isinstance(line.value, ast.Constant):
                subject = f"whether this line belongs before the loop on line {loop.lineno}"
                # A `while` needs a first value for its test, so then the line itself is right.
                names = names_in(line, ast.Store)
                is_needed = isinstance(loop, ast.While) and bool(names & names_in(loop.test))
                if is_needed and names & names_in(loop, ast.Store):
                    continue
                if is_needed:
                    subject = f"this line, which the loop on line {loop.lineno} never repeats"
                for body in ([line, *loop.body], [*loop.body, line]):
                    yield Edit(
                        line.lineno, subject, [(loop, "body", body)], bool(names) and not is_needed
                    )
        for line in loop.body[:-1][:_FARTHEST]:
            if isinstance(line, ast.Assign):
                rest = [other for other in loop.body if other is not line]
                hoisted = [*block[:at], line, *block[at:]]
                subject = "whether this line should run again each time round the loop"
                yield Edit(
                    line.lineno,
                    subject,
                    [(loop, "body", rest), (parent, field, hoisted)],
                    moved=[line],
                )


def updates(case: Case) -> Iterator[Edit]:
    """Keep up to date a variable that a loop compares with, such as the best so far."""
    for loop in case.statements:
        function = case.file.function_at(loop.lineno)
        if not isinstance(loop, ast.For | ast.While) or not function:
            continue
        still = names_in(function, ast.Store) - names_in(loop, ast.Store)
        for node in ast.walk(loop):
            if not isinstance(node, ast.If) or not isinstance(node.test, ast.Compare):
                continue
            sides = [node.test.left, node.test.comparators[0]]
            for kept, other in (sides, sides[::-1]):
                if isinstance(kept, ast.Name) and kept.id in still:
                    update = ast.parse(f"{kept.id} = {ast.unparse(other)}").body
                    subject = f"`{kept.id}`, which keeps its first value all through the loop"
                    for block in (node, loop):
                        changes = [(block, "body", [*block.body, *update])]
                        yield Edit(node.lineno, subject, list(changes), is_at_fault=False)


def swaps(case: Case) -> Iterator[Edit]:
    """Swap a statement with the next."""
    return _reorderings(case, 1)


def moves(case: Case) -> Iterator[Edit]:
    """Move a statement past a few others."""
    for distance in range(2, _FARTHEST + 1):
        yield from _reorderings(case, distance)


def _reorderings(case: Case, distance: int) -> Iterator[Edit]:
    for first in reversed(case.statements):  # the later of two that pass is more often the fault
        parent, field, block = place_of(first, case.file)
        at = block.index(first)
        if at + distance >= len(block) or not case.file.function_at(first.lineno):
            continue
        _, *middle, last = block[at : at + distance + 1]
        if isinstance(last, ast.Return | ast.Break) or not _may_matter(first, last):
            continue
        subject = f"the order of this line and line {last.lineno}"
        choices = [[last, first, *middle], [*middle, last, first]]
        for order in choices if middle else choices[:1]:
            if _is_worth_trying(order, first.lineno, case):
                moved = [*block[:at], *order, *block[at + distance + 1 :]]
                # Either of the two may be the one that is out of place.
                changes: list[Change] = [(parent, field, moved)]
                yield Edit(first.lineno, subject, changes, False, last.lineno, [first, last])


def results(case: Case) -> Iterator[Edit]:
    """Keep the result of a call that has a line of its own."""
    stored = [node for node in case.file.nodes if isinstance(node, ast.Assign)]
    for node in case.statements:
        if isinstance(node, ast.Expr) and called_name(node.value):
            subject, call = f"what happens to the result of {quoted(node)}", ast.unparse(node)
            function = case.file.function_at(node.lineno)
            for other in stored:
                is_twin = called_name(other.value) == called_name(node.value)
                if is_twin and case.file.function_at(other.lineno) is function:
                    code = f"{ast.unparse(other.targets[0])} = {call}"
                    yield replacement(node, code, subject, case.file)
            if function and node is function.body[-1] and "None" in case.failure.message:
                yield replacement(node, f"return {call}", subject, case.file)


def assignments(case: Case) -> Iterator[Edit]:
    """Add in place of replacing, copy in place of sharing, or keep a value somewhere else."""
    stored = [node for node in case.file.nodes if isinstance(node, ast.Assign)]
    for node in case.statements:
        if isinstance(node, ast.AugAssign):
            code = f"{ast.unparse(node.target)} = {ast.unparse(node.value)}"
            yield replacement(node, code, "whether this line should add or replace", case.file)
        elif isinstance(node, ast.Assign):
            yield from _other_assignments(node, stored, case)


def _other_assignments(node: ast.Assign, stored: list[ast.Assign], case: Case) -> Iterator[Edit]:
    target, value = ast.unparse(node.targets[0]), ast.unparse(node.value)
    if isinstance(node.value, ast.Name) and node.value.id[0].isupper():
        subject = f"whether `{target}` should be `{value}` itself, or a copy"
        yield replacement(node, f"{target} = {value}.copy()", subject, case.file)
    if _replaces_a_value(node, case) and not isinstance(node.targets[0], ast.Tuple | ast.List):
        subject = "whether this line should add or replace"
        yield replacement(node, f"{target} += {value}", subject, case.file)
    if not isinstance(node.targets[0], ast.Name) or isinstance(node.value, ast.Subscript):
        return
    # The entries that the new value was worked out from, directly or by way of a variable.
    used = names_in(node.value)
    sources = [node.value, *(other.value for other in stored if names_in(other, ast.Store) & used)]
    parts = [part for source in sources for part in ast.walk(source)]
    entries = [part for part in parts if isinstance(part, ast.Subscript)]
    for entry in dict.fromkeys(map(code_of, entries)):
        if entry.endswith('"]'):
            subject = f"where `{target}` goes after this line, since `{entry}` does not change"
            code = f"{ast.unparse(node)}\n{entry} = {target}"
            yield replacement(node, code, subject, case.file)._replace(is_at_fault=False)


def plainer_than(edit: Edit, case: Case) -> Iterator[Edit]:
    """If one of these passes too, the edit only put a line or a test out of action."""
    groups = [[line] for line in edit.moved]
    if len(groups) > 1 and not edit.other_line:
        groups.append(list(edit.moved))
    for lines in groups:
        parent, field, block = place_of(lines[0], case.file)
        rest = [line for line in block if line not in lines] or [ast.Pass()]
        what = (
            "this line" if len(lines) == 1 else f"lines {lines[0].lineno} to {lines[-1].end_lineno}"
        )
        yield Edit(
            lines[0].lineno, f"whether {what} should be here at all", [(parent, field, rest)]
        )
    test = case.file.statement_at(edit.line)
    is_in_test = all(isinstance(node, ast.expr) for node, _, _ in edit.changes)
    if isinstance(test, ast.If) and is_in_test and not test.orelse:
        subject = f"whether {quoted(test.test)} is true as often as it should be"
        yield replacement(test.test, "True", subject, case.file)._replace(is_at_fault=False)


def deletions(case: Case) -> Iterator[Edit]:
    for node in case.statements:
        is_simple = isinstance(
            node, ast.Expr | ast.AugAssign | ast.Break | ast.Continue | ast.Delete
        )
        if is_simple or (isinstance(node, ast.Assign) and _replaces_a_value(node, case)):
            yield replacement(node, "pass", "whether this line should be here at all", case.file)


def _replaces_a_value(node: ast.Assign, case: Case) -> bool:
    target, function = node.targets[0], case.file.function_at(node.lineno)
    if isinstance(target, ast.Name):
        return function is not None and target.id in variables_before(node.lineno, function)
    return True


def _mentions(statement: ast.stmt) -> set[str]:
    return names_in(statement) | names_in(statement, ast.Store)


def _has_elif(node: ast.If) -> bool:
    return len(node.orelse) == 1 and node.orelse[0].col_offset == node.col_offset


def _last_block(node: ast.stmt) -> tuple[ast.AST, str]:
    """The node and field of the block that ends a compound statement."""
    while isinstance(node, ast.If) and _has_elif(node):
        node = node.orelse[0]
    if isinstance(node, ast.Try) and node.handlers and not node.orelse:
        return node.handlers[-1], "body"
    return node, "orelse" if getattr(node, "orelse", None) else "body"


def _may_matter(one: ast.stmt, other: ast.stmt) -> bool:
    """Do both call something, or does one set what the other uses?"""
    if all(_has_effect(statement) for statement in (one, other)):
        return True
    return bool(_mentions(one) & _mentions(other))


def _has_effect(statement: ast.stmt) -> bool:
    calls = set(map(called_name, ast.walk(statement))) - {"", "print", "len", "str", "int"}
    return bool(calls) or isinstance(statement, ast.If)


def _is_worth_trying(order: list[ast.stmt], first_line: int, case: Case) -> bool:
    """Would each statement still come after the one that first sets a variable that it reads?"""
    function = case.file.function_at(first_line)
    assert function
    unset = {name for node in order for name in names_in(node, ast.Store)}
    unset -= set(variables_before(first_line, function))
    for node in order:
        unset -= names_in(node, ast.Store)
        if names_in(node) & unset:
            return False
    return True
