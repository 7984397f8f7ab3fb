"""Errors and limits, in words for someone in their first term."""

import re
import sys
from collections.abc import Iterable

from autograder.checks.failure import CheckFailed
from autograder.model.limits import Limits
from autograder.runner.protocol import Function, Raised
from autograder.runner.session import Halt

_LOOP = "Look for a loop that never ends: what inside it will make its condition false?"
_LIMITS = {
    "cpu_seconds": ("Endless loop", "would not end within {} seconds of CPU time", _LOOP),
    "drawing_calls": ("Endless loop", "was still going after {:,} drawing calls", _LOOP),
    "output_characters": ("Endless printing", "printed more than {:,} characters of output", _LOOP),
    "virtual_seconds": (
        "Endless loop",
        "was still going after {:,} seconds of virtual time",
        _LOOP,
    ),
    "blocked_seconds": (
        "Stuck",
        "stood still for {} seconds of real time, waiting for something that never came",
        "What is it waiting for? To wait for the user, call `getMouse`, `getKey` or `input`.",
    ),
    "memory_mb": ("Out of memory", "needed more than {} MB of memory", "Does a list keep growing?"),
    "scratch_mb": ("Too much saved", "wrote more than {} MB of files", _LOOP),
    "reply_mb": ("Too much data", "was still going after {} MB of drawing and data", _LOOP),
}

# The first pattern found in "Type: message" gives the heading and the hint.
_ERRORS = [
    ("^RecursionError", "Endless recursion", "A function keeps calling itself. Use a loop."),
    ("^UnboundLocalError", "Variable has no value yet",
     "Give the variable a value earlier in the function, whichever way each `if` goes."),
    ("NoneType", "Uses None",
     "A value here is None. That is what a function gives when it has no `return`, and what "
     "methods such as `append`, `sort`, `move` and `setFill` give."),
    ("'(method|function|builtin_function_or_method)'|not (method|function)", "Missing parentheses",
     "To call a function or method, put `()` after its name."),
    ("Object currently drawn", "Drawn twice",
     "A shape is drawn only once. After that, `move` and `setFill` change it on the screen. "
     "For a second shape, make a new one: `=` gives the same shape another name."),
    ("closed window|window is closed", "Window already closed",
     "Close the window only when the program has finished with it."),
    ("Illegal option value", "Option not allowed",
     "Text sizes go from 5 to 36. The faces are helvetica, arial, courier and times roman."),
    ("empty sequence|argument is empty|from empty", "Nothing to take",
     "The list is empty here. This line must not run when there is nothing left in it."),
    ("^IndexError", "Index out of range",
     "A list of n things has the indexes 0 to n - 1. Either the index is too large here, or the "
     "list is shorter than this line expects."),
    ("^KeyError", "Missing key", "The dict has no such key. Check its spelling and capitals."),
    ("invalid literal for int|could not convert string", "Text is not a number",
     "Check the text before you convert it, as `isdecimal()` does, or compare it with strings "
     "such as \"1\"."),
    ("'float' object cannot be interpreted as an integer|non-integer", "Needs a whole number",
     "`/` always gives a float. Use `//` or `int(...)`."),
    ("cannot be interpreted as an integer", "Needs a whole number",
     "`pop` takes a position, and `remove` takes the item itself. `range` takes a count."),
    ("indices must be integers", "Index is not a whole number",
     "The value in [ ] must be a position, such as 0 or 2. Print it to see what it really is."),
    ("^TypeError.*(operand|supported between).*'Point'", "A Point is not a number",
     "Use `getX()` or `getY()` to get a number from a Point."),
    ("^TypeError.*(concatenate str|'str' and|and 'str')", "Mixes text and numbers",
     "Convert one of them first, with `str(...)` or `int(...)`."),
    ("does not support item assignment", "Cannot be changed in place",
     "Strings and tuples cannot be changed. Build a new one from slices."),
    ("^TypeError.*argument", "Wrong arguments",
     "Compare the values in this call with the parameters of what it calls."),
    ("'(dict|list|tuple|str)' object is not callable", "Not a function",
     "Round brackets call a function. To take something out of a dict or a list, use [ ]."),
    ("object is not callable", "Not a function",
     "Round brackets call a function, and what stands before these is not one. Has a variable "
     "taken a function's name, or is a `*` or a comma missing?"),
    ("object is not iterable|has no len", "Not a list",
     "This needs a list, a tuple or a string, and got a single thing. To count, use `range`."),
    ("object is not subscriptable", "Not a list",
     "[ ] takes an item out of a list, a tuple, a string or a dict, and this is none of those."),
    ("unhashable", "Cannot be a key",
     "A list cannot be a dict's key. Use a tuple, or a loop that takes its items one by one."),
    ("can only concatenate|operand type.*'(list|tuple)'", "Cannot be added",
     "`+` joins a list only to a list, and a tuple to a tuple. For one item, write `[item]`; if "
     "you meant to add numbers, look at where the brackets close."),
    ("unsupported operand|not supported between", "Wrong type of value",
     "The values on the two sides of a sign here are of types that do not go together."),
    ("values to unpack|cannot unpack", "Cannot be unpacked",
     "Each name before the `=` or the `in` needs exactly one value. A loop over a dict gives "
     "only its keys, unless it has `.items()`."),
    ("not in list|substring not found", "Not found",
     "`index` and `remove` need a value that is really there. Look at the one that they get."),
    ("empty range", "Nothing to choose from",
     "There is no number in that range. This line must not run when there is nothing to choose."),
    ("Sample larger", "Nothing to choose from",
     "`random.sample` never picks the same thing twice, so it runs out. `random.choice` can."),
    ("changed size during", "Changed inside its own loop",
     "Loop over a copy, such as `list(...)` gives, if the loop adds or removes things."),
    ("operation on closed file", "File already closed",
     "A file is closed at the end of its `with` block. Use it only inside that block."),
    ("not JSON serializable", "Cannot be saved as JSON",
     "JSON holds only dicts, lists, strings, numbers, True, False and None."),
    ("^ZeroDivisionError", "Divides by zero", "Check the divisor before you divide."),
    ("^FileNotFoundError|couldn't open", "File not found",
     "There is no file of that name. Is it the name that you meant, and should it be there yet?"),
    ("not (writable|readable)|bytes-like object is required|must be str, not bytes",
     "File opened in the wrong mode",
     'Look at the mode in `open`: "r" reads text and "w" writes it. With a "b", it is bytes.'),
    ("^(JSON|Unicode)DecodeError", "File cannot be read",
     "The file does not hold what this line expects. `except ValueError` catches that."),
]  # fmt: skip
# Any other error may only show that an earlier line made a wrong value.
_WRONG_WHERE_RAISED = ("Syntax error", "Unknown module", "Unknown name", "Wrong parameters")
_METHOD_MISCOUNT = re.compile(r"(\w+)\.(\w+)\(\) takes (\d+) positional arguments? but (\d+) w")
# Methods that other languages have.
_IN_PYTHON = {
    "length": "len(...)", "size": "len(...)", "len": "len(...)", "equals": "==", "contains": "in",
    "charAt": "[...]", "substring": "[start:end]", "indexOf": "index", "toLowerCase": "lower",
    "toUpperCase": "upper", "isEmpty": "len(...) == 0", "push": "append",
}  # fmt: skip
_SYNTAX = [
    ("null bytes|decode|Non-UTF-8|unicode error", "Save the file as UTF-8 text from your editor."),
    ("tabs", "Indent with spaces only. Your editor can turn the tabs into spaces."),
    ("indent", "The lines of a block start at the same column, four spaces in from its heading."),
    ("expected ':'", "A line that starts with def, if, else, for or while ends with a colon."),
    ("invalid (non-printable )?character", "Retype it: this was probably pasted from a document."),
    ("never closed|unmatched|does not match", "Every ( [ or { needs its own ) ] or }."),
    ("unterminated", "A string ends with the same quote mark that it starts with."),
    ("", "Look at this line and the one above for a missing bracket, comma, colon or quote."),
]


def explain(raised: Raised) -> CheckFailed:
    """An exception from the student's program."""
    failed = _name_problem(raised) or _other_problem(raised)
    failed.is_cause = True
    is_misspelt = failed.kind == "Unknown method" and bool(raised.suggestion)
    failed.is_fault = failed.kind in _WRONG_WHERE_RAISED or is_misspelt
    if raised.trace:
        failed.file, failed.line = raised.trace[-1].file, raised.trace[-1].line
    return failed


def explain_syntax(raised: Raised) -> CheckFailed:
    hint = next(hint for pattern, hint in _SYNTAX if re.search(pattern, raised.message))
    version = "{}.{}".format(*sys.version_info)
    message = f"Python {version} cannot read your file, so none of it can run: {raised.message}."
    place = raised.trace[-1] if raised.trace else None
    return CheckFailed(
        "Syntax error",
        message,
        hint,
        file=place.file if place else "",
        line=place.line if place else 0,
        is_cause=True,
        is_fault=True,
    )


def _name_problem(raised: Raised) -> CheckFailed | None:
    name = raised.name
    meant = f"Did you mean `{raised.suggestion}`?" if raised.suggestion else ""
    if raised.type == "TclError" and "color name" in raised.message:
        message = f'There is no colour called "{name}". Tk notices when the shape is drawn.'
        hint = meant or 'Use a name such as "green", or `color_rgb(red, green, blue)`.'
        return CheckFailed("Unknown colour", message, hint)
    if not name or raised.owner == "NoneType":
        return None
    if raised.type == "ModuleNotFoundError":
        hint = meant or f"If it is your own file, keep {name}.py beside this one and hand it in."
        return CheckFailed("Unknown module", f"Python cannot find a module called `{name}`.", hint)
    if raised.type == "KeyError":
        if not raised.suggestion:
            return None
        hint = f"It has {raised.suggestion!r}. One of the two is misspelt, or has other capitals."
        return CheckFailed("Missing key", f"There is no key {name!r} in that dict.", hint)
    if raised.type == "NameError":
        if name in sys.stdlib_module_names and "[" not in raised.suggestion:
            meant = f"Put `import {name}` at the top of your file."
        elif raised.owner and not meant:
            meant = f"Put `from {raised.owner} import {name}` at the top of your file."
        hint = meant or "Check the spelling, and that it is imported or given a value before this."
        message = f"Python does not know the name `{name}`."
        return CheckFailed("Unknown name", message, hint, lacks="name")
    if raised.type == "ImportError":
        return CheckFailed("Unknown name", f"`{raised.owner}` has nothing called `{name}`.", meant)
    if raised.hidden_module:
        module = raised.hidden_module
        message = f"`{module}.{name}` fails, because `{module}` is no longer the module."
        hint = (
            f"`from {module} import ...`, or a variable of yours called `{module}`, has taken that "
            f"name. Use `import {module}` alone, and give variables other names."
        )
        return CheckFailed("Module's name is taken", message, hint)
    if raised.owner in ("method", "function"):
        return None
    owner = "That module" if raised.owner == "module" else f"This {raised.owner}"
    if raised.library_call:
        message = f"`{raised.library_call}` cannot use the {raised.owner} that it was given."
        hint = "Check the order of the values. A position must be a `Point(x, y)`."
        return CheckFailed("Wrong arguments", message, hint)
    hint = meant or f"Check the spelling, and whether you meant to use a {raised.owner} here."
    if raised.owner in ("str", "list", "dict", "tuple") and name in _IN_PYTHON:
        hint = f"In Python, that is `{_IN_PYTHON[name]}`."
    elif raised.owner in ("int", "float"):
        hint = "That is only a number. If it is a position in a list, put it in that list's [ ]."
    elif raised.suggestion.startswith("["):
        hint = f"That is a key. Write it in square brackets and quotes: `{raised.suggestion}`."
    elif raised.alternatives and not meant:
        hint = f"It has {', '.join(f'`{other}`' for other in raised.alternatives)}."
    return CheckFailed("Unknown method", f"{owner} has nothing called `{name}`.", hint)


def _other_problem(raised: Raised) -> CheckFailed:
    if raised.type in ("SyntaxError", "IndentationError", "TabError") and "<" not in raised.message:
        return explain_syntax(raised)
    said = f"{raised.type}: {raised.message}".replace(".__init__", "").removesuffix(": ")
    found = (entry[1:] for entry in _ERRORS if re.search(entry[0], said))
    kind, hint = next(found, (raised.type, ""))
    inside = f" in `{raised.library_call}`" if raised.library_call else ""
    failure = CheckFailed(kind, f"Your program stopped with an error{inside}. {said}", hint)
    miscount = _METHOD_MISCOUNT.match(raised.message) if raised.type == "TypeError" else None
    if miscount:
        failure = _too_many_values(miscount[1], miscount[2], int(miscount[3]), int(miscount[4]))
    if raised.library_call and (not hint or failure.kind == "Wrong arguments"):
        failure.hint = _hint_for_call(raised.library_call)
    return failure


def _hint_for_call(call: str) -> str:
    """`call` is like "Line(p1, p2)"."""
    hint = f"Check the call's brackets, and compare its values with the parameters of `{call}`."
    if "dx, dy" in call:
        return f"{hint} Those are two numbers, and not a Point."
    if re.search(r"\((p\d?|center)\b", call):
        return f"{hint} A position is one `Point(x, y)`."
    return hint


def _too_many_values(owner: str, method: str, takes: int, given: int) -> CheckFailed:
    """Python's own counts include `self`, which is not to be seen in the call."""
    name = owner if method == "__init__" else f"{owner}.{method}"
    if not takes:
        hint = f"Start it with `def {method}(self):`"
        return CheckFailed("Wrong parameters", f"`{name}` has no `self` parameter.", hint)
    values = "1 value" if takes == 2 else f"{takes - 1} values"
    message = f"`{name}` takes {values}, but this call gives it {given - 1}."
    hint = "Check the call's brackets and commas. In a method's `def`, `self` comes first."
    return CheckFailed("Wrong arguments", message, hint)


def explain_halt(halt: Halt, limits: Limits) -> CheckFailed:
    cause, detail = halt.reason.cause, halt.reason.detail
    if cause in _LIMITS:
        kind, what, hint = _LIMITS[cause]
        message = f"Your program {what.format(getattr(limits, cause))}. That is the limit."
    elif cause == "unsupported":
        kind, hint = "Beyond the grader", "Ask your instructor to run this step for real."
        message = f"Your program uses {detail}, which the grader cannot run. That is not a mistake."
    elif cause == "wall_seconds":
        kind = "Out of real time"
        message = (
            f"Your program had not answered after {detail} seconds of real time. I cannot tell "
            "whether it was stuck or the machine was too busy."
        )
        hint = "Run labkit again on a quieter machine. If this comes back, run the step for real."
    elif cause == "garbage":
        kind, hint = "Broke the grader's channel", "Use `print` and files that you opened yourself."
        message = "Your program sent the grader something that it could not read."
    else:
        kind, hint = "Python stopped", "End a function with `return`, and leave Python running."
        how = f"crashed ({detail})" if cause == "crash" else f"exited with code {detail}"
        message = f"Python itself {how} while it was running your program."
        if detail == "SIGSEGV":
            hint = "Does a function or a method keep calling itself?"
    place = halt.place
    return CheckFailed(kind, message, hint, file=place.file, line=place.line, is_cause=True)


def missing_module_notes(names: Iterable[str]) -> list[str]:
    """A note for each module that a program imported and this Python lacks."""
    return [
        f"This Python has no module `{name[:80]}`. Importing it costs no points, but on this "
        "computer your program would stop at that import. If it is your own file, hand it in."
        for name in sorted(names)[:10]
    ]


def not_utf_8(file: str, line: int) -> CheckFailed:
    message = (
        f"Python will refuse to run {file}: it has a character, such as an accent, that was not "
        "saved as UTF-8."
    )
    hint = "Save the file as UTF-8 text from your editor, or take that character out."
    return CheckFailed(
        "Not saved as UTF-8", message, hint, file=file, line=line, is_cause=True, is_fault=True
    )


def missing_file(name: str) -> CheckFailed:
    hint = f"Keep {name} beside your other files, and hand them all in."
    return CheckFailed(
        "File missing", f"I cannot find your file {name}.", hint, file=name, is_cause=True
    )


def wrong_parameters(wanted: Function, found: Function | None) -> CheckFailed:
    heading = f"def {wanted.name}({', '.join(wanted.parameters)}):"
    takes = f"takes ({', '.join(found.parameters)})" if found else "takes other parameters"
    message = f"Your `{wanted.full_name}` {takes}, which does not fit that call."
    hint = f"Start it with `{heading}`"
    return CheckFailed("Wrong parameters", message, hint, is_cause=True, is_fault=True)


def missing_method(name: str, aliases: list[str]) -> CheckFailed:
    """`name` is like "Door.open". `aliases` are what the student may have called it."""
    owner, _, method = name.partition(".")
    hint = f"Write `def {method}` inside the class, indented as its other methods are."
    if aliases:
        hint = f"It has `{aliases[0].partition('.')[2]}`. Rename that to `{method}`."
    message = f"Your `{owner}` has no method called `{method}`."
    return CheckFailed("Method missing", message, hint, is_cause=True)


def still_waiting(wanted: str | None) -> CheckFailed:
    asks = "asking for input in the terminal" if wanted == "line" else "waiting for clicks or keys"
    message = f"I expected it to return, but it kept {asks}."
    return CheckFailed("Keeps waiting", message, "It has all that it needs in its parameters.")
