"""Makes an answer in which a step is started and does nothing. It should earn that step nothing."""

import ast

from autograder.authoring.layout import definitions_in, parse_file
from autograder.authoring.skeleton import solution_lines
from autograder.checks.own_work import solution_program
from autograder.model.lab import Lab
from autograder.model.program import Program


def idle_answer(lab: Lab, step: str) -> Program:
    """The solution, with the step's marked lines doing nothing. A part has all of them."""
    files = solution_program(lab).files
    is_part = step in lab.layout.parts
    for file in lab.program_files if is_part else [lab.home_of(step)]:
        path = lab.solution_folder / file
        tree = parse_file(path)
        top = tree if is_part else definitions_in(tree).get(step)
        if top:
            _Idler(solution_lines(path)).visit(top)
        files[file] = ast.unparse(tree).encode()
    return Program(lab.file_name, files)


class _Idler(ast.NodeTransformer):
    def __init__(self, marked: set[int]) -> None:
        self._marked = marked
        self._may_return = False

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            outer = self._may_return
            self._may_return = isinstance(node, ast.FunctionDef) and node.name != "__init__"
            self.generic_visit(node)
            self._may_return = outer
            return node
        is_work = isinstance(node, ast.stmt) and not isinstance(node, ast.Import | ast.ImportFrom)
        if is_work and getattr(node, "lineno", 0) in self._marked:
            return ast.parse('return "x"' if self._may_return else "nothing = 0").body[0]
        return self.generic_visit(node)
