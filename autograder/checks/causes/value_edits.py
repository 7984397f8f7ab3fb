"""Edits that might undo a slip inside one line."""

import ast
import re
from collections.abc import Iterator
from itertools import combinations

from autograder.checks.causes.case import Case
from autograder.checks.causes.edit import Change, Edit, replacement
from autograder.checks.student_code import (
    called_name,
    names_in,
    parameters_of,
    quoted,
    text_in,
    variables_before,
)
from autograder.runner.spelling import one_slip_from

_OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE], ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq], ast.In: [ast.NotIn],
    ast.NotIn: [ast.In], ast.Is: [ast.IsNot, ast.Eq], ast.IsNot: [ast.Is, ast.NotEq],
    ast.And: [ast.Or], ast.Or: [ast.And], ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.Pow], ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div], ast.Mod: [ast.FloorDiv],
}  # fmt: skip
_PAIRS = [
    ("min", "max"), ("any", "all"), ("getX", "getY"), ("getWidth", "getHeight"),
    ("lower", "upper"), ("randint", "randrange"), ("append", "extend"), ("load", "loads"),
]  # fmt: skip
_MIXED_UP = dict(_PAIRS) | {other: one for one, other in _PAIRS}
_CONVERSIONS = ("int", "str", "float", "list", "round", "abs", "sorted", "set")


def spellings(case: Case) -> Iterator[Edit]:
    """A string that is nearly one of the lab's, and a file's mode."""
    for node in case.expressions():
        word = text_in(node)
        if not word:
            continue
        user = case.file.parents[node]
        if called_name(user) == "open" and len(word) <= 2:
            for mode in sorted({"w", "r", "rb"} - {word}):
                yield replacement(node, repr(mode), f"the mode {quoted(node)}", case.file)
        elif _is_searched(node, user) and word.isalnum():
            subject = f'{quoted(user)}: `in` finds any run of a string\'s characters, and also ""'
            yield replacement(node, repr(list(word)), subject, case.file)
        elif word not in case.lab_words and one_slip_from(word, case.lab_words):
            subject = f"the spelling of {quoted(node)}"
            yield replacement(node, repr(one_slip_from(word, case.lab_words)), subject, case.file)
        elif word.isdecimal() or word in ("True", "False", "None"):
            subject = f"whether {quoted(node)} should be a string"
            yield replacement(node, word.lstrip("0") or "0", subject, case.file)


def _is_searched(node: ast.expr, user: ast.AST) -> bool:
    """Does it come after `in` or `not in`?"""
    if not isinstance(user, ast.Compare):
        return False
    return user.comparators[-1] is node and isinstance(user.ops[-1], ast.In | ast.NotIn)


def operators(case: Case) -> Iterator[Edit]:
    for node in [*case.expressions(), *case.statements()]:
        if isinstance(node, ast.Compare):
            for position, operator in enumerate(node.ops):
                for other in _OPERATORS.get(type(operator), []):
                    changed = [*node.ops[:position], other(), *node.ops[position + 1 :]]
                    subject = f"the comparison in {quoted(node)}"
                    yield Edit(node.lineno, subject, [(node, "ops", changed)])
        elif isinstance(node, ast.BoolOp | ast.BinOp | ast.AugAssign):
            if any(map(text_in, ast.iter_child_nodes(node))):
                continue
            what = "the `and` or `or`" if isinstance(node, ast.BoolOp) else "the arithmetic"
            subject = f"{what} in {quoted(node)}"
            if isinstance(node, ast.BinOp) and isinstance(node.left, ast.BinOp):
                left = node.left
                inner = ast.BinOp(left.right, node.op, node.right)
                changes: list[Change] = [
                    (node, "left", left.left),
                    (node, "op", left.op),
                    (node, "right", inner),
                ]
                yield Edit(
                    node.lineno, f"which part of {quoted(node)} is worked out first", changes
                )
            for other in _OPERATORS.get(type(node.op), []):
                yield Edit(node.lineno, subject, [(node, "op", other())])
        elif isinstance(node, ast.UnaryOp):
            what = "the `not`" if isinstance(node.op, ast.Not) else "the sign"
            subject = f"{what} in {quoted(node)}"
            yield replacement(node, ast.unparse(node.operand), subject, case.file)
        elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
            yield replacement(node, str(not node.value), f"the {quoted(node)}", case.file)


def mixed_up_names(case: Case) -> Iterator[Edit]:
    for node in case.expressions():
        if not isinstance(node, ast.Call):
            continue
        name = called_name(node)
        if name in _MIXED_UP:
            field = "attr" if isinstance(node.func, ast.Attribute) else "id"
            subject = f"whether `{name}` is the right one to use here"
            yield Edit(node.lineno, subject, [(node.func, field, _MIXED_UP[name])])
        elif name.startswith("get") and isinstance(node.func, ast.Attribute) and not node.args:
            for other in sorted(case.lab_getters - {name}):
                subject = f"whether `{name}` is the right one to use here"
                yield Edit(node.lineno, subject, [(node.func, "attr", other)])
        elif name == "pop":
            other_end = [] if node.args else [ast.Constant(0)]
            yield Edit(node.lineno, f"which item {quoted(node)} takes", [(node, "args", other_end)])
        elif name in _CONVERSIONS and node.args and not isinstance(node.args[0], ast.Starred):
            subject = f"whether `{name}` belongs here"
            yield replacement(node, ast.unparse(node.args[0]), subject, case.file)


def compared_words(case: Case) -> Iterator[Edit]:
    """Compare a variable with a string that it really had, in place of one that it never had."""
    for node in case.expressions():
        function = case.file.function_at(node.lineno)
        if not (function and isinstance(node, ast.Compare) and isinstance(node.left, ast.Name)):
            continue
        word, values = node.comparators[0], case.values_of(node.left.id, function)
        if text_in(word) and repr(text_in(word)) not in values:
            for value in dict.fromkeys(values):
                if re.fullmatch(r"'\w*'", value):
                    subject = f"{quoted(word)}, which `{node.left.id}` never was"
                    yield replacement(word, value, subject, case.file)


def tests_for_nothing(case: Case) -> Iterator[Edit]:
    """`if not x` where only None was meant: 0 and "" count as false too."""
    for node in case.statements():
        if not isinstance(node, ast.If | ast.While):
            continue
        test = node.test
        subject = f'which values {quoted(test)} counts as false: 0, "" and [] do, as well as None'
        if isinstance(test, ast.Name):
            yield replacement(test, f"{test.id} is not None", subject, case.file)
        elif isinstance(test, ast.UnaryOp) and isinstance(test.operand, ast.Name):
            subject = subject.replace(quoted(test), quoted(test.operand))
            yield replacement(test, f"{test.operand.id} is None", subject, case.file)


def swapped_arguments(case: Case) -> Iterator[Edit]:
    for node in case.expressions():
        if not isinstance(node, ast.Call | ast.Tuple) or called_name(node) == "print":
            continue
        field = "args" if isinstance(node, ast.Call) else "elts"
        values = getattr(node, field)
        for one, other in combinations(range(min(len(values), 4)), 2):
            swapped = list(values)
            swapped[one], swapped[other] = values[other], values[one]
            subject = f"the order of the values in {quoted(node)}"
            yield Edit(node.lineno, subject, [(node, field, swapped)])


def counts(case: Case) -> Iterator[Edit]:
    """Make a whole number, a bound or a result one more or one less."""
    for node in case.expressions():
        user = case.file.parents[node]
        is_bound = isinstance(user, ast.Slice | ast.Return) or called_name(user) == "range"
        is_amount = isinstance(node, ast.Name | ast.BinOp) or called_name(node) in ("len", "index")
        if isinstance(node, ast.Constant) and type(node.value) is int:
            subject = f"the number {quoted(node)}"
        elif is_bound and is_amount and not _is_called(node, case):
            subject = f"whether {quoted(node)} is one too many or too few"
        else:
            continue
        for sign in "+-":
            yield replacement(node, f"({ast.unparse(node)}) {sign} 1", subject, case.file)


def conditions(case: Case) -> Iterator[Edit]:
    """Leave out one side of an `and` or an `or`."""
    for node in case.expressions():
        if isinstance(node, ast.BoolOp):
            for value in node.values:
                rest = [other for other in node.values if other is not value]
                subject = f"whether the test {quoted(value)} belongs here"
                yield Edit(value.lineno, subject, [(node, "values", rest)])


def variables(case: Case) -> Iterator[Edit]:
    """Use another of the function's variables, or another key of the same dict."""
    keys: dict[str, set[str]] = {}
    for node in case.file.nodes:
        if isinstance(node, ast.Subscript) and text_in(node.slice):
            keys.setdefault(ast.unparse(node.value), set()).add(text_in(node.slice))
    for node in case.expressions():
        subject = f"whether {quoted(node)} is the right one to use here"
        if isinstance(node, ast.Subscript) and text_in(node.slice):
            for key in sorted(keys[ast.unparse(node.value)] - {text_in(node.slice)}):
                yield replacement(node.slice, repr(key), subject, case.file)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            function = case.file.function_at(node.lineno)
            if function and not _is_owner(node, case):
                for name in variables_before(node.lineno, function):
                    if name != node.id:
                        yield replacement(node, name, subject, case.file)


def unused_variables(case: Case) -> Iterator[Edit]:
    """Use a variable that nothing reads, in place of another or of a fixed value."""
    for function in case.functions:
        unused = {*parameters_of(function), *names_in(function, ast.Store)} - names_in(function)
        for node in case.expressions():
            is_read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
            is_value = isinstance(node, ast.Constant) or is_read
            if not is_value or case.file.function_at(node.lineno) is not function:
                continue
            if isinstance(case.file.parents[node], ast.JoinedStr) or _is_called(node, case):
                continue
            for name in variables_before(node.lineno, function):
                if name in unused and name not in ("_", "self"):
                    subject = f"{quoted(node)}, and at `{name}`, which nothing uses"
                    yield replacement(node, name, subject, case.file)


def _is_called(node: ast.expr, case: Case) -> bool:
    return getattr(case.file.parents[node], "func", None) is node


def _is_owner(node: ast.expr, case: Case) -> bool:
    """Is it called, or is a method or an item taken from it?"""
    user = case.file.parents[node]
    is_looked_into = isinstance(user, ast.Attribute | ast.Subscript) and user.value is node
    return is_looked_into or _is_called(node, case)
