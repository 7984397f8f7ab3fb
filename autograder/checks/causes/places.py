"""Moves a failure from the line where it showed to the line where it began."""

import ast
import re

from autograder.checks.student_code import SourceFile, called_name, names_in, text_in
from autograder.model.result import Failure

_TRIPLE_QUOTED = re.compile(r"""#[^\n]*|("{3}|'{3})(.*?)(\1|\Z)|"[^"\n]*"|'[^'\n]*'""", re.S)
ENDLESS = ("Endless loop", "Endless printing", "Too much data", "Out of memory")
# By what the kind of failure names: the method that sets it.
_SETTERS = {
    "fill": "setFill", "colour": "setFill|setOutline|setTextColor", "outline": "setOutline",
    "line width": "setWidth", "words": "setText", "font": "setFace|setSize",
}  # fmt: skip


def trace_back(failure: Failure, file: SourceFile) -> None:
    if failure.kind == "Syntax error":
        _to_open_docstring(failure, file)
    elif failure.kind == "Unknown colour":
        _to_colour(failure, file)
    elif failure.kind in ENDLESS:
        _to_loop(failure, file)
    elif failure.marks and not failure.is_fault:
        _to_shape(failure, file)


def _to_open_docstring(failure: Failure, file: SourceFile) -> None:
    """Python reads on to the next docstring, and complains only there."""
    source = "\n".join(file.lines)
    for string in _TRIPLE_QUOTED.finditer(source):
        line = source.count("\n", 0, string.start()) + 1
        if line > failure.line:
            return
        if not string[1]:
            continue
        # Code that was put out of action in quotes starts on a new line, and is closed on one.
        is_docstring = bool(re.search(r":\s*\n\s+\Z", source[: string.start()]))
        ends_after_def = re.search(r"\n\s*def \w+\(.*:\s*\Z", string[2])
        if not string[3] or (is_docstring and ends_after_def):
            failure.line = line
            failure.message = (
                "Python cannot read your file, so none of it can run: the text that starts with "
                f"`{string[1]}` on this line is never closed."
            )
            failure.hint = f"End it with all three quote marks: `{string[1]}`."
            return


def _to_colour(failure: Failure, file: SourceFile) -> None:
    for node in file.nodes:
        if isinstance(node, ast.Constant) and f'"{text_in(node)}"' in failure.message:
            failure.line, failure.is_fault = node.lineno, True
            return
    failure.is_fault = False


def _to_loop(failure: Failure, file: SourceFile) -> None:
    """The line at which a limit was reached is a matter of chance, but the `while` is not."""
    statement = file.statement_at(failure.line)
    if not statement:
        return
    # A limit that the grader itself noticed comes with the function, and no line in it.
    nearby = (
        ast.walk(statement) if isinstance(statement, ast.FunctionDef) else file.around(statement)
    )
    for node in nearby:
        if isinstance(node, ast.While):
            failure.line = node.lineno
            return


def _to_shape(failure: Failure, file: SourceFile) -> None:
    """From `door.draw(window)` to the line that gave the door its place, or its colour."""
    drawing = file.statement_at(failure.line)
    call = drawing.value if isinstance(drawing, ast.Expr) else None
    if not isinstance(call, ast.Call) or called_name(call) != "draw":
        return
    shape = ast.unparse(call.func).removesuffix(".draw")
    making = _last_assignment(shape, failure.line, file)
    if not making:
        return
    setters = _SETTERS.get(failure.kind.removeprefix("Wrong "))
    settings = _calls_on(shape, setters or "move", making, file)
    if setters and settings:
        source: ast.stmt | ast.expr = settings[-1]
    elif setters or not settings:
        source = making
    else:  # it was moved, so any of several lines may be wrong
        failure.line = settings[-1].lineno
        failure.message += f" Line {failure.line} moved it: `move` takes how far, and not where to."
        return
    failure.line = source.lineno
    # With a variable in it, the wrong value may have come from further back.
    used = names_in(source) - {shape}
    is_alone = not any(_last_assignment(name, source.lineno, file) for name in used)
    is_known_shape = failure.kind == "Shape out of place" or bool(setters and settings)
    failure.is_fault = is_alone and is_known_shape


def _last_assignment(name: str, line: int, file: SourceFile) -> ast.stmt | None:
    """The last statement before this line that gives the variable a value."""
    found = None
    for node in file.nodes:
        if not isinstance(node, ast.Assign | ast.AugAssign | ast.For) or node.lineno >= line:
            continue
        if file.function_at(node.lineno) not in (file.function_at(line), None):
            continue
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        names = {ast.unparse(part) for target in targets for part in ast.walk(target)}
        if name in names and (not found or node.lineno > found.lineno):
            found = node
    return found


def _calls_on(shape: str, methods: str, making: ast.stmt, file: SourceFile) -> list[ast.Call]:
    """The calls of these methods, in order, until the variable is given another shape."""
    pattern = rf"{re.escape(shape)}\.({methods})"
    calls = [node for node in file.nodes if isinstance(node, ast.Call)]
    calls = [call for call in calls if re.fullmatch(pattern, ast.unparse(call.func))]
    own = [call for call in calls if _last_assignment(shape, call.lineno, file) is making]
    return sorted(own, key=lambda call: call.lineno)
