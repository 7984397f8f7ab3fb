"""Things that Python did in the failing call, and that a beginner does not expect of it.

Each is harmless in some programs, so each needs the values of that call as evidence.
"""

import ast
import re
from collections.abc import Iterator

from autograder.checks.causes.case import Case, Finding, first_finding
from autograder.checks.causes.origins import line_numbers
from autograder.checks.student_code import called_name, code_of, lines_of, names_in, quoted, text_in

_DIGITS = re.compile(r"'\d+'")
_LIST_OF_DIGITS = re.compile(r"\['\d+', '\d+'")
_TAKES_INPUT = re.compile(r"^(input|next_|wait_for_|(get|check)(Mouse|Key))")
_VALUE_ERROR = re.compile(r"\b(Value|JSONDecode|UnicodeDecode)Error")


def find_surprise(case: Case) -> Finding | None:
    if not case.ran:
        return None
    return first_finding(
        case,
        _other_error_caught,
        _replaced_shape,
        _new_value_for_loop_variable,
        _moved_copy,
        _json_twice,
        _every_place_replaced,
        _string_added_to_list,
        _list_of_digits,
        _digits_in_order_of_text,
        _printed_form,
        _split_word,
        _first_place_only,
        _tested_after_adding,
        _asked_twice,
        _set_of_equals,
        _list_of_one_choice,
        _looked_for_among_lists,
        _largest_key,
        _position_after_sorting,
        _shorter_zip,
        _name_as_key,
        _repeated_word,
        _twins,
        _second_showing,
    )


def _calls(case: Case, *names: str) -> Iterator[ast.Call]:
    """The calls that ran of functions with these names, or else of any."""
    for node in case.expressions:
        if isinstance(node, ast.Call) and (called_name(node) in names or not names):
            yield node


def _owner(call: ast.Call) -> ast.expr:
    """`word` in `word.split()`, and the first argument of a call that is no method's."""
    if isinstance(call.func, ast.Attribute):
        return call.func.value
    return call.args[0] if call.args else call


def _other_error_caught(case: Case) -> Iterator[Finding]:
    error = _VALUE_ERROR.search(case.failure.message)
    if not (error and case.has_stopped):
        return
    for node in case.file.nodes:
        if not isinstance(node, ast.Try) or not node.handlers or not node.handlers[0].type:
            continue
        if case.file.function_at(node.lineno) is not case.file.function_at(case.failure.line):
            continue
        caught = node.handlers[0].type
        if any(case.failure.line in lines_of(line) for line in node.body):
            words = (
                f"This `except` catches only {quoted(caught)}, and line {case.failure.line} "
                "raised another error. `except ValueError:` catches that one."
            )
            yield Finding(words, node.handlers[0].lineno)
        elif "Value" in code_of(caught) or "Decode" in code_of(caught):
            words = (
                f"Line {case.failure.line} is not under the `try` on line {node.lineno}, and an "
                "`except` catches only the errors of the lines that are."
            )
            yield Finding(words, case.failure.line, is_fault=False)


def _replaced_shape(case: Case) -> Iterator[Finding]:
    """A plain value that is put in the place of a Text, as if that would show it."""
    for node in case.statements:
        run = case.ran.get(node.lineno)
        if not (run and isinstance(node, ast.Assign)):
            continue
        for name, values in run.values.items():
            if run.before.get(name, "").startswith("Text(") and not values[0].startswith("Text("):
                words = (
                    f"`{name}` is a Text. `=` puts something else in its place, and the window "
                    "stays as it was. To change its words, call its `setText`."
                )
                yield Finding(words, node.lineno)


def _new_value_for_loop_variable(case: Case) -> Iterator[Finding]:
    for loop in case.statements:
        if not isinstance(loop, ast.For) or called_name(loop.iter) == "range":
            continue
        settings = [node for node in ast.walk(loop) if isinstance(node, ast.Assign | ast.AugAssign)]
        for node in filter(case.has_run, settings):
            names = [other for other in ast.walk(loop) if isinstance(other, ast.Name)]
            later = {other.id for other in names if other.lineno > lines_of(node)[-1]}
            changed = names_in(node, ast.Store) & names_in(loop.target, ast.Store)
            for name in sorted(changed - later):
                words = (
                    f"This changes only the variable `{name}`, which the `for` sets again in the "
                    "next round. What the loop is going through stays as it was."
                )
                yield Finding(words, node.lineno)


def _moved_copy(case: Case) -> Iterator[Finding]:
    """`getCenter` and the like give a new Point. Moving one is wrong if nothing then uses it."""
    for call in _calls(case, "move"):
        function, point = case.file.function_at(call.lineno), code_of(_owner(call))
        code = ast.unparse(function) if function else ""
        getter = re.search(r"\.(get\w+)\(\)$", point)
        if point.isidentifier() and len(re.findall(rf"\b{point}\b(?!\.get)", code)) == 2:
            getter = re.search(rf"\b{point} = .*\.(get\w+)\(\)\n", code)
        if getter:
            words = (
                f"`{getter[1]}` gives a copy of a point, so this moves no shape. Move the shape."
            )
            yield Finding(words, call.lineno, is_fault=False)


def _json_twice(case: Case) -> Iterator[Finding]:
    for call in _calls(case, "dump"):
        data = call.args[0] if call.args else call
        if called_name(data) == "dumps" or case.value_at(data).startswith("'{\""):
            words = f"{quoted(data)} is JSON text already. Give `json.dump` the dict itself."
            yield Finding(words, call.lineno)


def _every_place_replaced(case: Case) -> Iterator[Finding]:
    """A `replace` that is meant for one position."""
    for call in _calls(case, "replace"):
        if case.file.loops_around(call) and len(call.args) == 2 and code_of(call.args[1]) != "''":
            words = "`replace` changes every place that has the old text, not only one position."
            yield Finding(words, call.lineno, is_fault=False, is_cause=False)


def _second_showing(case: Case) -> Iterator[Finding]:
    """Two calls, with no pause between them, of a method that replaces what it showed before."""
    first: dict[str, ast.Call] = {}
    is_about_screen = re.search(r"it shows|window says", case.failure.message)
    if not is_about_screen or any(_calls(case, "sleep", "wait", "getMouse", "getKey")):
        return
    for call in sorted(_calls(case, "setText", "show"), key=lambda node: node.lineno):
        earlier = first.setdefault(code_of(call.func), call)
        if earlier is not call and isinstance(call.func, ast.Attribute):
            words = f"{quoted(call.func)} on line {call.lineno} replaces what line "
            words += f"{earlier.lineno} showed."
            yield Finding(words, call.lineno, is_fault=False, is_cause=False)


def _string_added_to_list(case: Case) -> Iterator[Finding]:
    target: ast.expr
    for node in case.statements:
        if isinstance(node, ast.AugAssign):
            target, value = node.target, node.value
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and node.value.args:
            if called_name(node.value) != "extend":
                continue
            target, value = _owner(node.value), node.value.args[0]
        else:
            continue
        is_string = called_name(value) == "str" or re.match(r"'..+'", case.value_at(value))
        is_tuple = re.fullmatch(r"\(.+, .*[^,]\)", case.value_at(value) or code_of(value))
        if case.value_at(target).startswith("[") and (is_string or is_tuple):
            part = "character" if is_string else "part"
            words = (
                f"This adds each {part} of {quoted(value)} to the list as an item of its own. To "
                "add it as one item, use `append`."
            )
            yield Finding(words, node.lineno, is_fault=False)


def _list_of_digits(case: Case) -> Iterator[Finding]:
    for call in _calls(case, "list"):
        if called_name(_owner(call)) == "str":
            words = (
                f'{quoted(call)} makes an item of each character, so 120 gives "1", "2" and "0".'
            )
            yield Finding(words, call.lineno, is_fault=False)


def _digits_in_order_of_text(case: Case) -> Iterator[Finding]:
    words = (
        '{} holds text, and text is put in order letter by letter, so "10" comes before "9". '
        "Turn it into numbers with `int` first."
    )
    for call in _calls(case, "sorted", "sort", "max", "min"):
        has_key = any(keyword.arg == "key" for keyword in call.keywords)
        if _LIST_OF_DIGITS.match(case.value_at(_owner(call))) and not has_key:
            yield Finding(words.format(quoted(_owner(call))), call.lineno, is_fault=False)
    for node in case.expressions:
        if not isinstance(node, ast.Compare) or not re.search("[<>]", code_of(node)):
            continue
        sides = [node.left, *node.comparators]
        values = [case.value_at(side) or code_of(side) for side in sides]
        if all(map(_DIGITS.fullmatch, values)) and len(set(map(len, values))) > 1:
            variable = next((side for side in sides if case.value_at(side)), node.left)
            yield Finding(words.format(quoted(variable)), node.lineno)


def _printed_form(case: Case) -> Iterator[Finding]:
    """`str` of a list or a dict, when the failure shows what that gave."""
    instead = {"[": '`"".join(...)` joins a list of strings.', "{": "That is not JSON."}
    for call in _calls(case, "str"):
        value = case.value_at(_owner(call))
        if value[:1] in instead and f'"{value[:8]}' in case.failure.message:
            words = (
                f"{quoted(call)} gives the way that Python prints it, with brackets, commas and "
                f"single quotes. {instead[value[0]]}"
            )
            yield Finding(words, call.lineno)


def _split_word(case: Case) -> Iterator[Finding]:
    for call in _calls(case, "split"):
        word = case.value_at(_owner(call))
        if not call.args and word and f"[{word}]" in case.failure.message:
            words = (
                f"`split` cuts only at spaces, so it gives [{word}]. `list(...)` gives the letters."
            )
            yield Finding(words, call.lineno)


def _first_place_only(case: Case) -> Iterator[Finding]:
    """A position from `find` or `index`, in a text that has more than one."""
    for call in _calls(case, "find", "index"):
        if len(call.args) != 1 or not _is_used_as_position(call, case):
            continue
        whole, part = case.value_at(_owner(call)), case.value_at(call.args[0])
        is_repeated = re.fullmatch("'.+'", part) and whole.count(part.strip("'")) > 1
        if is_repeated and not any(len(other.args) > 1 for other in _calls(case, "find", "index")):
            words = f"{part} is in {whole} more than once, but {quoted(call)} always gives the "
            yield Finding(words + "first place.", call.lineno, is_fault=False)


def _is_used_as_position(call: ast.Call, case: Case) -> bool:
    """Is it inside [ ], or is the variable that it is stored in?"""
    stored = names_in(case.file.parents[call], ast.Store)
    for node in case.expressions:
        if not isinstance(node, ast.Subscript):
            continue
        if call in ast.walk(node.slice) or stored & names_in(node.slice):
            return True
    return False


def _tested_after_adding(case: Case) -> Iterator[Finding]:
    """`x in seen`, below a line that has just put x there."""
    for test in case.tests_with_in:
        item, items = code_of(test.left), code_of(test.comparators[0])
        for run in case.ran.values():
            line, text = run.place.line, case.file.lines[run.place.line - 1]
            is_above = line < test.lineno and run.count == 1 and items in run.before
            is_near = case.file.function_at(line) is case.file.function_at(test.lineno)
            is_adding = re.search(rf"(\+=? ?|(append|add)\(){re.escape(item)}\b", text)
            if is_above and is_near and is_adding:
                words = (
                    f"Line {line} has already put `{item}` in `{items}`, so the test on line "
                    f"{test.lineno} always finds it there. Test before you add it."
                )
                yield Finding(words, line, is_fault=False)


def _asked_twice(case: Case) -> Iterator[Finding]:
    """One call that is tested and another that is used, where each gives something new."""
    for loop in case.statements:
        if not isinstance(loop, ast.While):
            continue
        calls = [call for call in _calls(case) if call.lineno in lines_of(loop)]
        for tested in calls:
            name = called_name(tested)
            is_fresh = _TAKES_INPUT.search(name) or f"called `{name}`" in case.failure.message
            if not is_fresh or not isinstance(case.file.parents[tested], ast.Compare):
                continue
            for other in calls:
                if other is not tested and code_of(other) == code_of(tested):
                    words = (
                        f"{quoted(tested)} is called on {line_numbers([tested, other])}, and each "
                        "call does its work again. Call it once a round, and keep the result."
                    )
                    yield Finding(words, tested.lineno, is_fault=False)


def _set_of_equals(case: Case) -> Iterator[Finding]:
    """A set, when the failure shows a list that lacks one of two equal items."""
    lacking = re.search(r"It lacks ([\w']+)", case.failure.message)
    if not lacking or f"{lacking[1]}, {lacking[1]}" not in case.failure.message:
        return
    for node in case.expressions:
        if isinstance(node, ast.Set | ast.SetComp) or called_name(node) == "set":
            words = f"{quoted(node)} is a set, and a set keeps only one of any equal values."
            yield Finding(words, node.lineno, is_fault=False)


def _list_of_one_choice(case: Case) -> Iterator[Finding]:
    for call in _calls(case, "sample", "choices"):
        if called_name(case.file.parents[call]) == "append":
            words = (
                f"{quoted(call.func)} gives a list, even of one. `random.choice` gives the item."
            )
            yield Finding(words, call.lineno, is_fault=False)


def _looked_for_among_lists(case: Case) -> Iterator[Finding]:
    """Such as `cell in (snake, food)`."""
    for test in case.tests_with_in:
        lists = getattr(test.comparators[0], "elts", [])
        is_item = not case.value_at(test.left).startswith("[")
        if lists and is_item and all(case.value_at(one).startswith("[") for one in lists):
            words = (
                f"This compares {quoted(test.left)} with each whole list, and never looks inside "
                "them. Write a test for each list."
            )
            yield Finding(words, test.lineno)


def _largest_key(case: Case) -> Iterator[Finding]:
    for call in _calls(case, "max", "min"):
        if re.match(r"\{[^,]+: ", case.value_at(_owner(call))) and not call.keywords:
            words = f"{quoted(call)} compares the dict's keys, and never looks at its values."
            yield Finding(words, call.lineno, is_fault=False)


def _position_after_sorting(case: Case) -> Iterator[Finding]:
    for sorting in _calls(case, "sort"):
        for search in _calls(case, "index"):
            if (
                code_of(_owner(search)) == code_of(_owner(sorting))
                and search.lineno > sorting.lineno
            ):
                words = (
                    f"`sort` moves the items, so line {search.lineno} finds a position in the new "
                    "order, and not where that item was at first."
                )
                yield Finding(words, sorting.lineno, is_fault=False)


def _shorter_zip(case: Case) -> Iterator[Finding]:
    for call in _calls(case, "zip"):
        lists = [case.value_at(argument) for argument in call.args]
        lengths = {len(re.findall(r"\w+", items)) for items in lists}
        if len(lengths) > 1 and all(re.fullmatch(r"\[[\w', ]*\]", items) for items in lists):
            words = "`zip` stops at the end of the shorter list, and never sees the rest."
            yield Finding(words, call.lineno, is_fault=False)


def _name_as_key(case: Case) -> Iterator[Finding]:
    """A key that is spelt like a variable that nothing reads, as in `settings["name"]`."""
    for node in case.expressions:
        function = case.file.function_at(node.lineno)
        keys = []
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Constant):
            keys = [node.slice.value]
        elif isinstance(node, ast.Call) and called_name(node) == "update":
            keys = [keyword.arg for keyword in node.keywords]
        for parameter in function.args.args if function else []:
            if function and parameter.arg in keys and parameter.arg not in names_in(function):
                words = (
                    f'This uses the word "{parameter.arg}" as the key, and not the value of the '
                    f"parameter. For that, write `[{parameter.arg}]`, with no quotes."
                )
                if parameter.arg not in case.lab_words:
                    yield Finding(words, node.lineno)


def _repeated_word(case: Case) -> Iterator[Finding]:
    """A colour, or an item of a list, that is there twice where two things must differ."""
    if "have the same" not in case.failure.message:
        return
    first_lines: dict[str, int] = {}
    for node in sorted(filter(text_in, case.expressions), key=lambda node: node.lineno):
        user = case.file.parents[node]
        if called_name(user) != "setFill" and not isinstance(user, ast.List | ast.Tuple):
            continue
        if text_in(node) in first_lines:
            words = f"{quoted(node)} is used already, on line {first_lines[text_in(node)]}."
            yield Finding(words, node.lineno)
        first_lines[text_in(node)] = node.lineno


def _twins(case: Case) -> Iterator[Finding]:
    """A line or an item that was copied from its neighbour, and not changed."""
    earlier: dict[str, ast.Assign] = {}
    for node in sorted(case.statements, key=lambda statement: statement.lineno):
        if not isinstance(node, ast.Assign) or not re.search(r"\d", code_of(node.targets[0])):
            continue
        twin, value = earlier.get(code_of(node.value)), code_of(node.value)
        if twin and twin.lineno == node.lineno - 1 and re.match(r"\w+\[?\d.+", value):
            words = f"Lines {twin.lineno} and {node.lineno} both use {quoted(node.value)}."
            yield Finding(words, node.lineno, is_fault=False, is_cause=False)
        earlier[value] = node
    for items in case.expressions:
        if isinstance(items, ast.List):
            names = [item.id for item in items.elts if isinstance(item, ast.Name)]
            twice = [name for name in names if names.count(name) == 2]
            if len(twice) == 2 and len(names) > 2:
                words = f"The list on line {items.lineno} has `{twice[0]}` twice."
                yield Finding(words, items.lineno, is_fault=False, is_cause=False)
