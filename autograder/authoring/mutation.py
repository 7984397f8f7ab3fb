"""Makes small changes to the solution, to find those that no check notices."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.authoring.sharing import share
from autograder.authoring.skeleton import solution_lines
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.model.lab import Lab
from autograder.model.program import Program

_SWAPS: dict[type[ast.AST], list[type[ast.AST]]] = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mult: [ast.Add], ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult], ast.Mod: [ast.FloorDiv], ast.And: [ast.Or], ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE], ast.Eq: [ast.NotEq], ast.NotEq: [ast.Eq], ast.In: [ast.NotIn],
    ast.NotIn: [ast.In], ast.Is: [ast.IsNot], ast.IsNot: [ast.Is],
}  # fmt: skip
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_DELETABLE = ast.Expr | ast.Assign | ast.AugAssign | ast.Return | ast.Break | ast.Continue


@dataclass(frozen=True)
class Mutant:
    place: str  # such as "line 9", with its file if that is a module
    function: str  # or the class; empty at the top of a file
    before: str
    after: str
    program: Program

    def __str__(self) -> str:
        return f"{self.place}, in {self.function or 'the file'}: `{self.before}` to `{self.after}`"


def mutate(lab: Lab) -> tuple[list[Mutant], int]:
    """The changes that still earn full marks, and how many were tried."""
    mutants = list(mutants_of(lab)) if lab.settings.has_checks else []
    noticed = share(lab, _is_noticed, mutants)
    missed = [mutant for mutant, seen in zip(mutants, noticed, strict=True) if not seen]
    return missed, len(mutants)


def _is_noticed(grader: Grader, mutant: Mutant) -> bool:
    lab = grader.lab
    is_a_function_step = mutant.function in {*lab.defined_steps} - grader.template.classes
    steps = [mutant.function] if is_a_function_step else list(grader.plan.checks)
    result = grader.grade(mutant.program, only=steps, replay=False)
    return result.score < result.max_score


def mutants_of(lab: Lab) -> Iterator[Mutant]:
    """One change at a time, only in the lines that students write and that checks judge."""
    files = solution_program(lab).files
    for file, source in files.items():
        tree, marked = ast.parse(source), solution_lines(lab.solution_folder / file)
        prefix = "" if file == lab.file_name else f"{file}, "
        for node, parent, field in sorted(_places(tree), key=lambda place: _line(place[0])):
            line = _line(node)
            top = next((top for top in tree.body if _line(top) <= line <= _end(top)), None)
            function = getattr(top, "name", "")
            if line not in marked or function in lab.rubrics:
                continue
            for changed in _changes(node):
                is_small = isinstance(node, ast.Constant | ast.Name)
                before = _first_line(parent if is_small else node)
                _substitute(parent, field, node, changed)
                after = _first_line(parent if is_small else changed)
                program = Program(lab.file_name, files | {file: ast.unparse(tree).encode()})
                _substitute(parent, field, changed, node)
                yield Mutant(f"{prefix}line {line}", function, before, after, program)


def _line(node: ast.AST) -> int:
    return getattr(node, "lineno", 0)


def _end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno


def _places(top: ast.AST) -> Iterator[tuple[ast.AST, ast.AST, str]]:
    for parent in ast.walk(top):
        for field, value in ast.iter_fields(parent):
            children = value if isinstance(value, list) else [value]
            yield from ((node, parent, field) for node in children if isinstance(node, ast.AST))


def _substitute(parent: ast.AST, field: str, old: ast.AST, new: ast.AST) -> None:
    value = getattr(parent, field)
    is_list = isinstance(value, list)
    setattr(parent, field, [new if node is old else node for node in value] if is_list else new)


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).split("\n")[0]


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    def changed(**fields: object) -> ast.AST:
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if isinstance(node, _DELETABLE) and not is_docstring:
        yield ast.Pass()
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        yield from (changed(op=swap()) for swap in _SWAPS.get(type(node.op), []))
    elif isinstance(node, ast.Compare):
        for at, operator in enumerate(node.ops):
            for swap in _SWAPS[type(operator)]:
                yield changed(ops=[*node.ops[:at], swap(), *node.ops[at + 1 :]])
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield changed(value=not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        yield changed(value=node.value + 1)
    elif isinstance(node, ast.Name) and node.id in _OPPOSITES:
        yield changed(id=_OPPOSITES[node.id])
    elif isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute) and not node.args:
        if node.func.attr in ("lower", "upper", "strip", "copy"):
            yield node.func.value
    elif isinstance(node, ast.If):
        yield changed(test=ast.Constant(True))
        yield changed(test=ast.Constant(False))
    elif isinstance(node, ast.While) and not any(
        isinstance(inner, ast.Break | ast.Continue) for inner in ast.walk(node)
    ):
        yield ast.If(node.test, node.body, [])
