"""Mistakes that can be read in the lines that ran. Each is wrong whatever the step asks for."""

import ast
import re
from collections.abc import Iterator

from autograder.checks.causes.case import Case, Finding, first_finding
from autograder.checks.causes.edit import place_of
from autograder.checks.student_code import (
    called_name,
    code_of,
    lines_of,
    names_in,
    parameters_of,
    quoted,
    text_in,
)
from autograder.runner.spelling import one_slip_from

# These give a new value, and leave their own as it was.
_PURE_METHODS = {"lower", "upper", "strip", "replace", "title", "capitalize", "split", "copy"}
_PURE_FUNCTIONS = {"sorted", "reversed", "str", "list", "round", "abs", "min", "max"}
_METHODS = {name for kind in (str, list, dict) for name in dir(kind) if name[0] != "_"}
_READER = re.compile(r"len|range|enumerate|any|all|min|max|get(?!Mouse|Key)[A-Z]\w*")
_GRAPHICS_METHOD = re.compile(r"(get|set|check|is)[A-Z]\w*|(un)?draw|move|clone")


def find_slip(case: Case) -> Finding | None:
    return first_finding(
        case,
        _reordered_parameters,
        _idle_statements,
        _uncalled_methods,
        _loops_of_one_round,
        _last_round_decides,
        _shrinking_loops,
        _always_true,
        _choice_of_values,
        _caret_for_power,
        _repeated_objects,
        _misspelt_keys,
        _unfilled_braces,
        _plus_after_equals,
        _stored_comparison,
        _assigned_methods,
        _dropped_by_recursion,
        _text_against_number,
    )


def _reordered_parameters(case: Case) -> Iterator[Finding]:
    wanted, own = case.work.skeleton.get(case.called), case.file.functions.get(case.called)
    if not wanted or not own:
        return
    for name, meant in zip(parameters_of(own), wanted.parameters, strict=False):
        if name != meant and name in wanted.parameters:
            heading = f"def {wanted.name}({', '.join(wanted.parameters)}):"
            words = (
                f"The parameters are out of order, so your `{name}` gets the value that is meant "
                f"for `{meant}`. Start it with `{heading}`"
            )
            yield Finding(words, own.lineno)


def _idle_statements(case: Case) -> Iterator[Finding]:
    """Lines that work something out and throw it away."""
    for statement in case.statements:
        if not isinstance(statement, ast.Expr):
            continue
        value = statement.value
        if isinstance(value, ast.Compare) and isinstance(value.ops[0], ast.Eq):
            words = (
                "`==` only compares, so this line changes nothing. To give a value, use one `=`."
            )
        elif isinstance(value, ast.Attribute) or _is_function(value, case):
            words = f"{quoted(value)} is never called. To call it, put `()` after its name."
        elif code_of(value).startswith(("++", "--")):
            words = "Python has no `++` or `--`, so this changes nothing. Use `+= 1` or `-= 1`."
        elif isinstance(value, ast.BinOp) or _is_pure_call(value, case):
            words = (
                f"{quoted(value)} makes a new value and changes nothing, and this line throws "
                "that value away. Store it with `=`, or return it."
            )
        else:
            continue
        yield Finding(words, statement.lineno)


def _is_function(node: ast.AST, case: Case) -> bool:
    """Is it the name of a function, and of no variable?"""
    if not isinstance(node, ast.Name) or node.id not in case.work.files[case.file.name].names:
        return False
    for other in case.file.nodes:
        if isinstance(other, ast.arg) and other.arg == node.id:
            return False
        if isinstance(other, ast.Name) and other.id == node.id and isinstance(other.ctx, ast.Store):
            return False
    return not node.id[0].isupper()  # a class is often named without being called


def _is_pure_call(node: ast.AST, case: Case) -> bool:
    name = called_name(node)
    if not isinstance(node, ast.Call):
        return False
    if name in case.file.functions:
        return name not in case.work.skeleton and _only_works_out(case.file.functions[name])
    if isinstance(node.func, ast.Name):
        return name in _PURE_FUNCTIONS
    if name == "replace" and len(node.args) < 2:
        return False  # a Path's, which renames a file
    owner = ast.unparse(node.func).partition(".")[0]
    return name in _PURE_METHODS and owner not in ("os", "shutil", "self")


def _only_works_out(function: ast.FunctionDef) -> bool:
    """Does it return a value, and change nothing outside itself?"""
    for node in ast.walk(function):
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        if isinstance(node, ast.Global | ast.Raise) or (
            is_stored and not isinstance(node, ast.Name)
        ):
            return False
        if isinstance(node, ast.Call) and not _READER.fullmatch(called_name(node)):
            return False
    return _has_result(function)


def _has_result(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))


def _uncalled_methods(case: Case) -> Iterator[Finding]:
    attributes = [node for node in case.file.nodes if isinstance(node, ast.Attribute)]
    data = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    # A function may rightly be stored or passed on. That is a slip only if the failure shows one.
    is_in_failure = bool(
        re.search(r"method'|'function'|<(bound|built-in|function)", case.failure.message)
    )
    for node in case.expressions:
        if isinstance(node, ast.Attribute):
            is_method = node.attr in _METHODS or _GRAPHICS_METHOD.fullmatch(node.attr)
            if not is_method or node.attr in data:
                continue
        elif not _is_function(node, case):
            continue
        user = case.file.parents[node]
        if isinstance(user, ast.keyword) or (isinstance(user, ast.Call) and user.func is node):
            continue
        is_tested = isinstance(user, ast.If | ast.While | ast.UnaryOp | ast.BoolOp | ast.Compare)
        if is_tested or isinstance(user, ast.BinOp) or is_in_failure:
            words = f"{quoted(node)} is never called. To call it, put `()` after its name."
            yield Finding(words, node.lineno)


def _loops_of_one_round(case: Case) -> Iterator[Finding]:
    for loop in case.statements:
        if not isinstance(loop, ast.For | ast.While):
            continue
        leaving = _way_out(loop.body)
        if leaving and not any(isinstance(node, ast.Continue) for node in ast.walk(loop)):
            word = "return" if isinstance(leaving, ast.Return) else "break"
            words = (
                f"The loop on line {loop.lineno} can never go round a second time, because this "
                f"`{word}` always ends it. Look at how far the `{word}` is indented."
            )
            yield Finding(words, leaving.lineno)


def _way_out(block: list[ast.stmt]) -> ast.stmt | None:
    """The last `return` or `break` of a block that is always left by one."""
    last = block[-1]
    if isinstance(last, ast.Return | ast.Break):
        return last
    if isinstance(last, ast.If) and last.orelse and _way_out(last.body):
        return _way_out(last.orelse)
    return None


def _last_round_decides(case: Case) -> Iterator[Finding]:
    """A flag that a `for` sets both ways, and never looks at."""
    for loop in case.statements:
        if not isinstance(loop, ast.For):
            continue
        if any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop)):
            continue
        flags: dict[str, list[ast.Assign]] = {}
        for node in ast.walk(loop):
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                flags.setdefault(node.targets[0].id, []).append(node)
        for name, settings in flags.items():
            values = {ast.unparse(node.value) for node in settings}
            is_test = isinstance(settings[0].value, ast.Compare) and settings[0] in loop.body
            if (values == {"True", "False"} or is_test) and name not in names_in(loop):
                words = (
                    f"Each time round the loop on line {loop.lineno}, `{name}` is set afresh. So "
                    "only the last round counts, and what an earlier one found is lost."
                )
                yield Finding(words, max(node.lineno for node in settings))


def _shrinking_loops(case: Case) -> Iterator[Finding]:
    for loop in case.statements:
        if not isinstance(loop, ast.For):
            continue
        items = ast.unparse(loop.iter)
        for statement in case.statements:
            call = getattr(statement, "value", None)
            if statement.lineno not in lines_of(loop) or not isinstance(call, ast.Call):
                continue
            # Taking one out and then leaving the loop does no harm.
            has_gone_on = loop.lineno in case.ran and case.ran[loop.lineno].count > 1
            block = place_of(statement, case.file)[2]
            if (
                has_gone_on
                and ast.unparse(call.func) in (f"{items}.pop", f"{items}.remove")
                and not _way_out(block)
            ):
                words = (
                    f"This takes an item out of `{items}` while the `for` on line {loop.lineno} "
                    "is going through it, so that loop skips the next one. Use a `while` loop."
                )
                yield Finding(words, statement.lineno)


def _caret_for_power(case: Case) -> Iterator[Finding]:
    for node in case.expressions:
        if (
            isinstance(node, ast.BinOp)
            and isinstance(node.op, ast.BitXor)
            and ast.unparse(node.right) == "2"
        ):
            yield Finding("In Python, `^` is not a power. Write `**`.", node.lineno)


def _repeated_objects(case: Case) -> Iterator[Finding]:
    for node in case.expressions:
        if not (isinstance(node, ast.BinOp) and isinstance(node.left, ast.List)):
            continue
        made = [item for item in node.left.elts if _is_made(item)]
        if made and isinstance(node.op, ast.Mult):
            words = (
                f"{quoted(made[0])} is worked out only once here, and `*` repeats that same one. "
                "Make each one in a loop."
            )
            yield Finding(words, node.lineno)


def _is_made(node: ast.expr) -> bool:
    """Is it a call or a list, such as `[False] * size`?"""
    return isinstance(node, ast.Call) or code_of(node).startswith("[")


def _always_true(case: Case) -> Iterator[Finding]:
    for node in case.expressions:
        if not isinstance(node, ast.BoolOp) or not isinstance(node.values[0], ast.Compare):
            continue
        first, word = node.values[0], "or" if isinstance(node.op, ast.Or) else "and"
        for value in node.values[1:]:
            is_word = isinstance(value, ast.Constant) and value.value and value.value is not True
            if is_word or _is_no_test(value, first, case):
                whole = ast.Compare(first.left, first.ops[:1], [value])
                words = (
                    f"After `{word}`, {quoted(value)} stands alone, and alone it counts as "
                    f"true. Each side needs a whole test, such as {quoted(whole)}."
                )
                yield Finding(words, value.lineno)


def _choice_of_values(case: Case) -> Iterator[Finding]:
    """Such as `cell in (snake or food)`."""
    for node in case.expressions:
        if not isinstance(node, ast.Compare):
            continue
        for side in (node.left, *node.comparators):
            if isinstance(side, ast.BoolOp) and not any(map(_is_test, side.values)):
                words = (
                    f"{quoted(side)} gives just one of its values, so the other is never "
                    "tested. Write a whole test for each."
                )
                yield Finding(words, side.lineno)


def _is_test(node: ast.expr) -> bool:
    """Or an empty value to fall back on, as in `text or ""`."""
    is_empty = ast.unparse(node) in ("''", "[]", "0", "{}", "()")
    return is_empty or isinstance(node, ast.Compare | ast.Call | ast.UnaryOp | ast.BoolOp)


def _is_no_test(node: ast.expr, first: ast.Compare, case: Case) -> bool:
    """Is it a variable that held a list after an `in`, or a number that is far from 0?"""
    run = case.ran.get(node.lineno)
    value = run.seen.get(node.id, "") if run and isinstance(node, ast.Name) else ""
    if isinstance(first.ops[0], ast.In | ast.NotIn):
        return value.startswith("[") and value != "[]"
    return bool(re.fullmatch(r"-?(\d+\.\d+|\d{3,})", value))


def _misspelt_keys(case: Case) -> Iterator[Finding]:
    """A value that is stored under nearly the key that the failure is about."""
    subjects = re.findall(r"""(?:\[|key )["'](\w+)["']""", case.failure.message)[:1]
    stored = {}
    for node in case.expressions:
        user = case.file.parents[node]
        is_new_key = isinstance(user, ast.Dict) and node in user.keys
        is_stored_under = isinstance(user, ast.Subscript) and isinstance(user.ctx, ast.Store)
        if text_in(node) and (is_new_key or is_stored_under):
            stored[text_in(node)] = node
    for key, node in stored.items():
        meant = one_slip_from(key, subjects)
        if meant and meant not in stored and key not in case.lab_words:
            words = f"This line has {key!r}. Did you mean {meant!r}? Spelling and capitals matter."
            yield Finding(words, node.lineno)


def _unfilled_braces(case: Case) -> Iterator[Finding]:
    for node in case.expressions:
        for braces in re.findall(r"\{[A-Za-z_][^{}]*\}", text_in(node)):
            if braces in case.failure.message:
                words = f"Put an `f` before the opening quote, or `{braces}` is not filled in."
                yield Finding(words, node.lineno)


def _plus_after_equals(case: Case) -> Iterator[Finding]:
    for statement in case.statements:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.value).startswith("+"):
            words = "`=+` replaces the old value. To add to it, write `+=`."
            yield Finding(words, statement.lineno)


def _stored_comparison(case: Case) -> Iterator[Finding]:
    for node in case.expressions:
        if isinstance(node, ast.NamedExpr) and isinstance(node.value, ast.Compare):
            words = (
                f"`{node.target.id}` gets the True or False of the whole comparison. To keep the "
                f"value itself, write `({node.target.id} := {code_of(node.value.left)})`."
            )
            if called_name(node.value.left):
                yield Finding(words, node.lineno)


def _assigned_methods(case: Case) -> Iterator[Finding]:
    for node in case.expressions:
        is_stored = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
        if is_stored and re.search(r"\.(set[A-Z]\w*|append)$", code_of(node)):
            words = f"{quoted(node)} is a method. `=` does not call it: put the value in `( )`."
            yield Finding(words, node.lineno)


def _dropped_by_recursion(case: Case) -> Iterator[Finding]:
    """A function with a result that calls itself, and does not hand that result on."""
    for statement in case.statements:
        function = case.file.function_at(statement.lineno)
        if not function or not isinstance(statement, ast.Expr):
            continue
        if _has_result(function) and code_of(statement).startswith(f"{function.name}("):
            words = (
                f"`{function.name}` calls itself here, and drops the result. Return that result."
            )
            yield Finding(words, statement.lineno)


def _text_against_number(case: Case) -> Iterator[Finding]:
    for node in case.expressions:
        if not isinstance(node, ast.Compare) or not isinstance(node.ops[0], ast.Eq | ast.NotEq):
            continue
        function = case.file.function_at(node.lineno)
        sides = {_type_of(side, function, case): side for side in (node.left, node.comparators[0])}
        if sides.keys() == {str, int}:
            words = (
                f"{quoted(sides[str])} is a string and {quoted(sides[int])} is a number, so they "
                'are never equal: "2" is not 2. Convert one of them with `int` or `str`.'
            )
            yield Finding(words, node.lineno)


def _type_of(node: ast.expr, function: ast.FunctionDef | None, case: Case) -> type | None:
    """str or int, if it was a string of digits or a whole number every time."""
    values = []
    if isinstance(node, ast.Constant):
        values = [repr(node.value)]
    elif isinstance(node, ast.Name) and function and node.id not in parameters_of(function):
        values = case.values_of(node.id, function)
    if values and all(value.isdecimal() for value in values):
        return int
    if values and all(value.startswith("'") for value in values):
        return str if any(value.strip("'").isdecimal() for value in values) else None
    return None
