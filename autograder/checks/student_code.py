"""The student's code as trees, read in the grader and never run there."""

import ast
import re
from collections.abc import Iterator

from autograder.model.program import Program, as_shown
from autograder.runner.own_modules import parse

_MOST_BYTES = 40_000  # a longer file is graded, but not searched for causes
# These methods change their own list, dict or set.
CHANGERS = {
    "append", "extend", "insert", "remove", "pop", "sort", "reverse", "clear", "update", "add",
}  # fmt: skip


class SourceFile:
    def __init__(self, name: str, source: bytes) -> None:
        self.name, self.lines = name, as_shown(source).split("\n")
        self.tree = parse(source if len(source) <= _MOST_BYTES else b"")
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.functions: dict[str, ast.FunctionDef] = {}  # by "race" or "Button.clicked"
        for top in self.tree.body:
            if isinstance(top, ast.FunctionDef):
                self.functions[top.name] = top
            elif isinstance(top, ast.ClassDef):
                for method in top.body:
                    if isinstance(method, ast.FunctionDef):
                        self.functions[f"{top.name}.{method.name}"] = method

    def statement_at(self, line: int) -> ast.stmt | None:
        """The innermost statement that has this line."""
        statements = [node for node in self.nodes if isinstance(node, ast.stmt)]
        around = [node for node in statements if line in lines_of(node)]
        return around[-1] if around else None

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        """The node, and then all that holds it, from the inside out."""
        yield node
        while node in self.parents:
            node = self.parents[node]
            yield node

    def loops_around(self, node: ast.AST) -> list[ast.For | ast.While]:
        """From the inside out. A loop counts as being around itself."""
        return [outer for outer in self.around(node) if isinstance(outer, ast.For | ast.While)]

    def function_at(self, line: int) -> ast.FunctionDef | None:
        return next((node for node in self.functions.values() if line in lines_of(node)), None)

    def with_helpers(self, name: str, skipped: list[str]) -> list[ast.FunctionDef]:
        """That function, and those of this file that it calls, apart from the skipped."""
        names = [name] if name in self.functions else []
        for caller in names:
            for node in ast.walk(self.functions[caller]):
                callee = called_name(node)
                if callee in self.functions and callee not in [*names, *skipped]:
                    names.append(callee)
        return [self.functions[found] for found in names]


class StudentCode:
    """Reads each file when a failure first needs it."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._files: dict[str, SourceFile] = {}

    def file(self, name: str) -> SourceFile:
        if name not in self._files:
            self._files[name] = SourceFile(name, self._program.files.get(name, b""))
        return self._files[name]


def lines_of(node: ast.stmt | ast.expr) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def own_lines(statement: ast.stmt) -> range:
    """Its lines, without those of any block under it."""
    body = getattr(statement, "body", None)
    if body:
        return range(statement.lineno, max(statement.lineno + 1, body[0].lineno))
    return lines_of(statement)


def called_name(node: ast.AST) -> str:
    """Such as "race" for `race(frogs)`, and "append" for `frogs.append(frog)`. Else empty."""
    if not isinstance(node, ast.Call):
        return ""
    if isinstance(node.func, ast.Attribute):
        return node.func.attr
    return node.func.id if isinstance(node.func, ast.Name) else ""


def parameters_of(function: ast.FunctionDef) -> list[str]:
    return [parameter.arg for parameter in function.args.posonlyargs + function.args.args]


def names_in(node: ast.AST, context: type[ast.expr_context] = ast.Load) -> set[str]:
    """The variables that it reads or, with ast.Store, gives a value to."""
    names = (found for found in ast.walk(node) if isinstance(found, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, context)}


def uses_global(function: ast.FunctionDef, name: str) -> bool:
    if any(isinstance(node, ast.Global) and name in node.names for node in ast.walk(function)):
        return True
    own = {*parameters_of(function), *names_in(function, ast.Store)}
    return name in names_in(function) - own


def text_in(node: ast.AST) -> str:
    """The string that this node is, or empty."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def variables_before(line: int, function: ast.FunctionDef) -> list[str]:
    """The function's parameters, and the variables that it sets above this line."""
    names = parameters_of(function)
    for node in ast.walk(function):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.lineno < line:
            names.append(node.id)
    return list(dict.fromkeys(names))


def code_of(node: ast.AST) -> str:
    """Its code on one line, with keys in double quotes, as in `game["score"]`."""
    code = ast.unparse(node).split("\n")[0].removesuffix(":")
    return re.sub(r"\['(\w+)'\]", r'["\1"]', code)


def quoted(node: ast.AST) -> str:
    """Its code in backticks, cut short if it is long."""
    code = code_of(node)
    return f"`{code}`" if len(code) <= 60 else f"`{code[:56]} ...`"
