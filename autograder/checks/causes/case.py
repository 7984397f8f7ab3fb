"""All that is known of one failure, for the functions that look for its cause."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from autograder.checks.causes.edit import Edit
from autograder.checks.student_code import SourceFile, code_of, names_in, own_lines
from autograder.checks.submission import Submission
from autograder.model.result import Failure
from autograder.runner import protocol as wire
from autograder.runner.outline import is_remark

_MOST_CHARACTERS = 100  # of a value, which comes from the student's process


class Finding(NamedTuple):
    """A cause, and the line that shows it."""

    words: str
    line: int
    is_fault: bool = True  # False if the line is only the place to look
    is_cause: bool = True  # False for a fact that is told beside the general help
    remedy: Edit | None = None  # if there is one, the finding holds only if this mends the case


@dataclass
class Case:
    work: Submission
    failure: Failure
    file: SourceFile
    called: str  # the function that the check called; empty if it ran the whole program
    is_first_call: bool  # False if an earlier call may have left something behind
    has_stopped: bool  # with an error, or at a limit
    is_unfinished: bool  # it had not returned when the check failed
    watched: wire.Watched | None = None

    @cached_property
    def ran(self) -> dict[int, wire.LineRun]:
        """By number, the lines of this file that ran in the call, if it was watched."""
        lines = self.watched.lines if self.watched else []
        here = [run for run in lines if run.place.file == self.file.name]
        return {run.place.line: run for run in here if self.file.function_at(run.place.line)}

    @cached_property
    def functions(self) -> list[ast.FunctionDef]:
        """The function that was called, and then the others that took part."""
        if not self.called:
            return list(self.file.functions.values())
        if not self.ran:
            return self.file.with_helpers(self.called, self.failure.stand_ins)
        found = dict.fromkeys(map(self.file.function_at, self.ran))
        return [function for function in found if function]

    @cached_property
    def lab_words(self) -> set[str]:
        """The words that the skeleton, or the call that failed, has in quotes."""
        return set(re.findall(r"""["'](\w+)(?=["'])""", f"{self._skeletons} {self.failure.call}"))

    @cached_property
    def lab_getters(self) -> set[str]:
        """The methods such as getLeftFoot that the skeleton or the step's hints mention."""
        steps = [step for step in self.work.lab.settings.steps if step.name == self.called]
        hints = " ".join(hint for step in steps for hint in step.hints)
        return set(re.findall(r"\bget[A-Z]\w+", f"{self._skeletons} {hints}")) - {"getX", "getY"}

    @property
    def _skeletons(self) -> str:
        return b" ".join(self.work.template.sources.values()).decode(errors="replace")

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """Those that ran, or may have if the call was not watched, and the constants they use."""
        found = []
        for function in self.functions:
            for node in ast.walk(function):
                if not isinstance(node, ast.stmt) or node is function or is_remark(node):
                    continue
                if self.has_run(node):
                    found.append(node)
        used = {name for function in self.functions for name in names_in(function)}
        for node in self.file.tree.body:
            if isinstance(node, ast.Assign) and names_in(node, ast.Store) & used:
                found.append(node)
        return found

    @cached_property
    def expressions(self) -> list[ast.expr]:
        """Those in the statements that ran."""
        found = []
        for statement in self.statements:
            for part in ast.iter_child_nodes(statement):
                if not isinstance(part, ast.stmt | ast.excepthandler | ast.match_case):
                    found += [node for node in ast.walk(part) if isinstance(node, ast.expr)]
        return found

    @cached_property
    def tests_with_in(self) -> list[ast.Compare]:
        """The `in` and `not in` tests that ran."""
        tests = [node for node in self.expressions if isinstance(node, ast.Compare)]
        return [test for test in tests if isinstance(test.ops[0], ast.In | ast.NotIn)]

    def value_at(self, node: ast.expr) -> str:
        """In words, a variable or a dict's entry as it was when its line last began. Else empty."""
        run = self.ran.get(node.lineno)
        return run.seen.get(code_of(node), "")[:_MOST_CHARACTERS] if run else ""

    def is_given(self, line: int) -> bool:
        """Is it one of the skeleton's own constants?"""
        text = self.file.lines[line - 1].strip()
        return not self.file.function_at(line) and text in self._skeletons

    def has_run(self, statement: ast.stmt) -> bool:
        return not self.ran or any(line in self.ran for line in own_lines(statement))

    def values_of(self, name: str, function: ast.FunctionDef) -> list[str]:
        """In words, the values that the function's lines were seen to give this variable."""
        runs = [run for run in self.ran.values() if run.place.function == function.name]
        return [value for run in runs for value in run.values.get(name, []) if value != "..."]


def first_finding(case: Case, *rules: Callable[[Case], Iterator[Finding]]) -> Finding | None:
    """Try the rules in order, and stop at the first thing that one finds."""
    for rule in rules:
        for finding in rule(case):
            return finding
    return None
