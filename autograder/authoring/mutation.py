"""Makes small changes to the solution, to find those that no check notices."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

from autograder.authoring.sharing import share
from autograder.authoring.skeleton import solution_lines
from autograder.checks.grader import Grader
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
    line: int
    function: str
    before: str
    after: str
    source: str

    def __str__(self) -> str:
        return f"line {self.line}, in {self.function}: `{self.before}` to `{self.after}`"


def mutate(lab: Lab) -> tuple[list[Mutant], int]:
    """The changes that still earn full marks, and how many were tried."""
    mutants = list(mutants_of(lab))
    noticed = share(lab, _is_noticed, mutants)
    return [each for each, seen in zip(mutants, noticed, strict=True) if not seen], len(mutants)


def _is_noticed(grader: Grader, mutant: Mutant) -> bool:
    lab = grader.lab
    program = Program(lab.file_name, {lab.file_name: mutant.source.encode()})
    steps = [mutant.function] if mutant.function in lab.step_names else lab.step_names
    result = grader.grade(program, only=steps, replay=False)
    return result.score < result.max_score


def mutants_of(lab: Lab) -> Iterator[Mutant]:
    """One change at a time, only in the lines that students write."""
    tree, marked = ast.parse(lab.solution.read_bytes()), solution_lines(lab)
    for top in tree.body:
        places = sorted(_places(top), key=lambda place: getattr(place[0], "lineno", 0))
        for node, parent, field in places:
            if (line := getattr(node, "lineno", 0)) in marked:
                for changed in _changes(node):
                    is_small = isinstance(node, ast.Constant | ast.Name)
                    before = _first_line(parent if is_small else node)
                    _substitute(parent, field, node, changed)
                    after, source = _first_line(parent if is_small else changed), ast.unparse(tree)
                    _substitute(parent, field, changed, node)
                    yield Mutant(line, getattr(top, "name", "the file"), before, after, source)


def _places(top: ast.AST) -> Iterator[tuple[ast.AST, ast.AST, str]]:
    for parent in ast.walk(top):
        for field, value in ast.iter_fields(parent):
            children = value if isinstance(value, list) else [value]
            yield from ((node, parent, field) for node in children if isinstance(node, ast.AST))


def _substitute(parent: ast.AST, field: str, old: ast.AST, new: ast.AST) -> None:
    value = getattr(parent, field)
    is_list = isinstance(value, list)
    setattr(parent, field, [new if each is old else each for each in value] if is_list else new)


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).split("\n")[0]


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    def changed(**fields: object) -> ast.AST:
        other = copy.copy(node)
        vars(other).update(fields)
        return other

    if isinstance(node, _DELETABLE):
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
