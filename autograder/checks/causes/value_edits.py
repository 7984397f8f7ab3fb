"""Edits that might undo a slip inside one line."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import combinations

from autograder.checks.causes.case import Case
from autograder.checks.causes.edit import Change, Edit, replacement
from autograder.checks.student_code import (
    called_name,
    code_of,
    lines_of,
    names_in,
    parameters_of,
    quoted,
    text_in,
    variables_before,
)
from autograder.runner.spelling import one_slip_from

_OPERATORS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE], ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq], ast.In: [ast.NotIn],
    ast.NotIn: [ast.In], ast.Is: [ast.IsNot, ast.Eq], ast.IsNot: [ast.Is, ast.NotEq],
    ast.Add: [ast.Sub, ast.Mult], ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add], ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div], ast.Mod: [ast.FloorDiv],
}  # fmt: skip
_PAIRS = [
    ("min", "max"), ("any", "all"), ("getX", "getY"), ("getWidth", "getHeight"),
    ("lower", "upper"), ("randint", "randrange"), ("append", "extend"), ("load", "loads"),
]  # fmt: skip
_MIXED_UP = dict(_PAIRS) | {other: one for one, other in _PAIRS}
_NUMBERED = re.compile(r"[A-Za-z_]+(\d|\[\d\])")
_CONVERSIONS = ("int", "str", "float", "list", "round", "abs", "sorted", "set")


def spellings(case: Case) -> Iterator[Edit]:
    """A string that is nearly one of the lab's, and a file's mode."""
    for node in case.expressions:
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


def ands_and_ors(case: Case) -> Iterator[Edit]:
    for node in case.expressions:
        if isinstance(node, ast.BoolOp):
            other = ast.And() if isinstance(node.op, ast.Or) else ast.Or()
            yield Edit(node.lineno, f"the `and` or `or` in {quoted(node)}", [(node, "op", other)])


def repeated_comparisons(case: Case) -> Iterator[Edit]:
    """Change a sign such as `>` wherever a function has it: a slip is often made twice."""
    for function in case.functions:
        tests = [node for node in ast.walk(function) if isinstance(node, ast.Compare)]
        for sign in (ast.Lt, ast.LtE, ast.Gt, ast.GtE):
            alike = [test for test in tests if [type(op) for op in test.ops] == [sign]]
            if len(alike) > 1:
                subject = f"the comparison in {quoted(alike[0])}, and the others like it"
                changes: list[Change] = [(test, "ops", [_OPERATORS[sign][0]()]) for test in alike]
                yield Edit(alike[0].lineno, subject, changes, False, alike[-1].lineno)


def operators(case: Case) -> Iterator[Edit]:
    for node in [*case.expressions, *case.statements]:
        if isinstance(node, ast.Compare):
            for position, operator in enumerate(node.ops):
                for other in _OPERATORS.get(type(operator), []):
                    changed = [*node.ops[:position], other(), *node.ops[position + 1 :]]
                    subject = f"the comparison in {quoted(node)}"
                    yield Edit(node.lineno, subject, [(node, "ops", changed)])
        elif isinstance(node, ast.BinOp | ast.AugAssign):
            if any(map(text_in, ast.iter_child_nodes(node))):
                continue
            subject = f"the arithmetic in {quoted(node)}"
            if isinstance(node.op, ast.Mult) and code_of(node).endswith("* 2"):
                yield Edit(node.lineno, subject, [(node, "op", ast.Pow())])
            for other in _OPERATORS.get(type(node.op), []):
                yield Edit(node.lineno, subject, [(node, "op", other())])
        elif isinstance(node, ast.UnaryOp):
            what = "the `not`" if isinstance(node.op, ast.Not) else "the sign"
            subject = f"{what} in {quoted(node)}"
            yield replacement(node, ast.unparse(node.operand), subject, case.file)
        elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
            yield replacement(node, str(not node.value), f"the {quoted(node)}", case.file)


def brackets(case: Case) -> Iterator[Edit]:
    """Put round brackets about some of a sum's or a test's parts, or change a list's for them."""
    for node in case.expressions:
        user = case.file.parents[node]
        if isinstance(node, ast.BinOp | ast.BoolOp) and type(user) is not type(node):
            parts = _parts_and_operators(node)
            subject = f"which part of {quoted(node)} is worked out first"
            for first, last in combinations(range(0, min(len(parts), 9), 2), 2):
                inside = " ".join(parts[first : last + 1])
                code = " ".join([*parts[:first], f"({inside})", *parts[last + 1 :]])
                if ast.unparse(ast.parse(code)) != ast.unparse(node):
                    yield replacement(node, code, subject, case.file)
        elif isinstance(node, ast.Call) and node.args:
            yield from _closing_brackets(node, case)
        elif isinstance(node, ast.List | ast.Tuple) and isinstance(node.ctx, ast.Load):
            subject = f"the brackets in {quoted(node)}"
            other = ast.Tuple(node.elts) if isinstance(node, ast.List) else ast.List(node.elts)
            if len(node.elts) == 1 and not isinstance(node.elts[0], ast.Starred):
                yield replacement(node, ast.unparse(node.elts[0]), subject, case.file)
            elif len(node.elts) == 2:
                yield replacement(node, ast.unparse(other), subject, case.file)


def _closing_brackets(call: ast.Call, case: Case) -> Iterator[Edit]:
    """`f(a + 1)` for `f(a) + 1`, and the other way round."""
    user, first = case.file.parents[call], call.args[0]
    others = call.args[1:]
    if isinstance(user, ast.BinOp) and user.left is call:
        inside = ast.Call(
            call.func, [ast.BinOp(first, user.op, user.right), *others], call.keywords
        )
        subject = f"where the brackets close in {quoted(user)}"
        yield replacement(user, ast.unparse(inside), subject, case.file)
    elif isinstance(first, ast.BinOp) and isinstance(first.right, ast.Constant) and not others:
        outside = ast.BinOp(ast.Call(call.func, [first.left], call.keywords), first.op, first.right)
        subject = f"where the brackets close in {quoted(call)}"
        yield replacement(call, ast.unparse(outside), subject, case.file)


def _parts_and_operators(node: ast.expr) -> list[str]:
    """Such as ["(a)", "*", "(b)", "+", "(1)"]."""
    if isinstance(node, ast.BinOp):
        sign = ast.unparse(ast.BinOp(ast.Name("_"), node.op, ast.Name("_"))).strip("_ ")
        return [*_parts_and_operators(node.left), sign, *_parts_and_operators(node.right)]
    if isinstance(node, ast.BoolOp):
        word, parts = "or" if isinstance(node.op, ast.Or) else "and", []
        for value in node.values:
            is_alike = isinstance(value, ast.BoolOp)
            parts += [
                word,
                *(_parts_and_operators(value) if is_alike else [f"({ast.unparse(value)})"]),
            ]
        return parts[1:]
    return [f"({ast.unparse(node)})"]


def conversions(case: Case) -> Iterator[Edit]:
    """Make small letters of a string that had capitals, or a number of one that had digits."""
    for node in case.expressions:
        is_read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
        value = case.value_at(node) if is_read and not _is_owner(node, case) else ""
        if re.fullmatch(r"'\w+'", value) and value != value.lower():
            subject = f"the capitals in {quoted(node)}, which was {value} here"
            yield replacement(node, f"{ast.unparse(node)}.lower()", subject, case.file)
        elif re.fullmatch(r"'\d+'", value):
            subject = f"{quoted(node)}, which was the string {value} here"
            yield replacement(node, f"int({ast.unparse(node)})", subject, case.file)


def mixed_up_names(case: Case) -> Iterator[Edit]:
    for node in case.expressions:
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
            for test in case.tests_with_in:
                items = ast.unparse(test.comparators[0])
                if ast.unparse(node.func) == f"{items}.pop":
                    code = f"{items}.remove({ast.unparse(test.left)})"
                    yield replacement(node, code, f"which item {quoted(node)} takes", case.file)
        elif name in _CONVERSIONS and node.args and not isinstance(node.args[0], ast.Starred):
            subject = f"whether `{name}` belongs here"
            yield replacement(node, ast.unparse(node.args[0]), subject, case.file)


def copied_numbers(case: Case) -> Iterator[Edit]:
    """In a copied block, give `frog2` or `pugs[2]` the higher number of a line just above it."""
    numbered = [node for node in case.expressions if _NUMBERED.fullmatch(code_of(node))]
    for node in numbered:
        if not _is_owner(node, case):
            continue
        for above in numbered:
            is_near = 0 < node.lineno - above.lineno <= 2 and code_of(above) > code_of(node)
            if is_near and re.sub(r"\d", "", code_of(above)) == re.sub(r"\d", "", code_of(node)):
                subject = f"the number in {quoted(node)}, since line {above.lineno} has another"
                yield replacement(node, code_of(above), subject, case.file)


def from_zero(case: Case) -> Iterator[Edit]:
    """Start a slice or a range at 0 in place of 1, and perhaps end it one sooner too."""
    for node in case.expressions:
        bounds: list[ast.expr | None] = []
        if isinstance(node, ast.Slice):
            bounds = [node.lower, node.upper]
        elif isinstance(node, ast.Call) and called_name(node) == "range":
            bounds = list(node.args)
        if len(bounds) != 2 or not bounds[0] or not bounds[1] or code_of(bounds[0]) != "1":
            continue
        subject = f"the 1 in {quoted(node)}: positions count from 0"
        start: Change = bounds[0], "value", 0
        yield Edit(node.lineno, subject, [start])
        sooner = replacement(bounds[1], f"({ast.unparse(bounds[1])}) - 1", subject, case.file)
        yield sooner._replace(changes=[start, *sooner.changes])


def compared_words(case: Case) -> Iterator[Edit]:
    """Compare a variable with a string that it really had, in place of one that it never had."""
    for node in case.expressions:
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
    for node in case.expressions:
        user = case.file.parents[node]
        is_tested = isinstance(user, ast.If | ast.While | ast.BoolOp | ast.UnaryOp)
        if not is_tested or not isinstance(node, ast.Name | ast.NamedExpr):
            continue
        name = node.target.id if isinstance(node, ast.NamedExpr) else node.id
        values = [case.value_at(node), *case.values_of(name, case.functions[0])]
        if not any(value in ("True", "False") for value in values):
            subject = f'which values of `{name}` count as false: 0, "" and [] do, as well as None'
            yield replacement(node, f"({ast.unparse(node)}) is not None", subject, case.file)


def swapped_arguments(case: Case) -> Iterator[Edit]:
    for node in case.expressions:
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
    for node in case.expressions:
        user = case.file.parents[node]
        is_bound = isinstance(user, ast.Slice | ast.Return) or called_name(user) == "range"
        is_bound = is_bound or (isinstance(node, ast.Name) and _is_in_brackets(node, case))
        is_amount = isinstance(node, ast.Name | ast.BinOp) or called_name(node) in ("len", "index")
        if isinstance(node, ast.Constant) and type(node.value) is int:
            subject = f"the number {quoted(node)}"
        elif is_bound and is_amount and not _is_called(node, case):
            subject = f"whether {quoted(node)} is one too many or too few"
        else:
            continue
        for sign in "+-":
            yield replacement(node, f"({ast.unparse(node)}) {sign} 1", subject, case.file)


def extra_parts(case: Case) -> Iterator[Edit]:
    """Leave out a slice, or one side of an `and`, an `or` or a sum."""
    for node in case.expressions:
        is_read = isinstance(getattr(node, "ctx", None), ast.Load)
        if is_read and isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            subject = f"whether {quoted(node)} should leave any items out"
            yield replacement(node, ast.unparse(node.value), subject, case.file)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            for kept, term in ((node.left, node.right), (node.right, node.left)):
                if not text_in(term):
                    subject = f"whether {quoted(term)} belongs in {quoted(node)}"
                    yield replacement(node, ast.unparse(kept), subject, case.file)
        if isinstance(node, ast.BoolOp):
            for value in node.values:
                rest = [other for other in node.values if other is not value]
                subject = f"whether the test {quoted(value)} belongs here"
                yield Edit(value.lineno, subject, [(node, "values", rest)])


def keys(case: Case) -> Iterator[Edit]:
    """Use another key of the same dict."""
    known: dict[str, set[str]] = {}
    for node in case.file.nodes:
        if isinstance(node, ast.Subscript) and text_in(node.slice):
            known.setdefault(code_of(node.value), set()).add(text_in(node.slice))
    for node in case.expressions:
        if not isinstance(node, ast.Subscript) or not text_in(node.slice):
            continue
        subject = f"whether {quoted(node)} is the right one to use here"
        # Keys that are spelt alike are the ones that get mixed up.
        for key in get_close_matches(text_in(node.slice), known[code_of(node.value)], 5, 0)[1:]:
            yield replacement(node.slice, repr(key), subject, case.file)


def table_entries(case: Case) -> Iterator[Edit]:
    """Where a table has one word as the value of two keys, try each of its keys there."""
    for table in case.expressions:
        if not isinstance(table, ast.Dict) or not all(map(text_in, table.values)):
            continue
        words = [text_in(value) for value in table.values]
        for key, value in zip(table.keys, table.values, strict=True):
            if key and words.count(text_in(value)) > 1:
                for other in sorted({text_in(node) for node in table.keys if node} - set(words)):
                    yield replacement(value, repr(other), f"the entry for {quoted(key)}", case.file)


def variables(case: Case) -> Iterator[Edit]:
    """Use another variable, or an entry of a dict, that has held the same type of value."""
    for function in case.functions:
        types = _types_held(function, case)
        for node in case.expressions:
            is_read = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
            is_position = isinstance(node, ast.BinOp) and _is_in_brackets(node, case)
            if not (is_read or is_position) or node.lineno not in lines_of(function):
                continue
            if _is_owner(node, case):
                continue
            own = {"0"} if is_position else types.get(code_of(node))
            names = variables_before(node.lineno, function)
            if isinstance(case.file.parents[node], ast.Call):
                names += [name for name in types if "[" in name]
            subject = f"whether {quoted(node)} is the right one to use here"
            for name in names:
                is_alike = not own or name not in types or types[name] & own
                if is_alike and name != code_of(node):
                    yield replacement(node, name, subject, case.file)


def _is_in_brackets(node: ast.expr, case: Case) -> bool:
    return getattr(case.file.parents[node], "slice", None) is node


def _types_held(function: ast.FunctionDef, case: Case) -> dict[str, set[str]]:
    """For each variable and entry that the function's lines name, the types that it had."""
    types: dict[str, set[str]] = {}
    for run in case.ran.values():
        if run.place.function == function.name:
            for name, value in run.seen.items():
                types.setdefault(name, set()).add(_type_shown(value))
    return types


def _type_shown(value: str) -> str:
    """Enough of a value in words to tell its type, such as "[" or "Point"."""
    if re.match(r"[-\d]", value):
        return "0"
    return "True" if value == "False" else re.split(r"(?<=.)\b|(?<=\W)", value)[0]


def unused_variables(case: Case) -> Iterator[Edit]:
    """Use a variable that nothing reads, in place of another or of a fixed value."""
    for function in case.functions:
        unused = {*parameters_of(function), *names_in(function, ast.Store)} - names_in(function)
        for node in case.expressions:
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
