"""A lab's known answers: solutions/<lab>/right/* and solutions/<lab>/wrong/<step>/*."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from autograder.files.folders import read_folder
from autograder.files.names import is_clutter
from autograder.model.errors import LabError
from autograder.model.lab import STYLE, Lab
from autograder.model.program import Program


@dataclass(frozen=True)
class Answer:
    name: str
    program: Program
    wrong_step: str | None = None
    says: str = ""  # words that its failure must contain


def known_answers(lab: Lab) -> list[Answer]:
    folder = lab.solution_folder
    answers = [_read(lab, path, None) for path in _entries(folder / "right")]
    for step in _entries(folder / "wrong"):
        if step.name not in [*lab.step_names, STYLE] or not step.is_dir():
            raise LabError(f"{step} must be a folder named after the step that its answers fail.")
        answers += [_read(lab, path, step.name) for path in _entries(step)]
    return answers


def _entries(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*")) if not is_clutter(path.name)]


def _read(lab: Lab, path: Path, step: str | None) -> Answer:
    files = read_folder(path)[0] if path.is_dir() else {lab.file_name: _complete(lab, path, step)}
    if lab.file_name not in files:
        raise LabError(f"{path} has no {lab.file_name}.")
    says = re.search(r"^# Says: (.*\S)", files[lab.file_name].decode(errors="replace"), re.M)
    name = path.relative_to(lab.solution_folder).as_posix()
    return Answer(name, Program(lab.file_name, files), step, says[1] if says else "")


def _complete(lab: Lab, path: Path, step: str | None) -> bytes:
    """A file that holds only some of the steps takes the rest from the solution."""
    answer, solution = path.read_bytes(), lab.solution.read_bytes()
    own, theirs = _functions(answer, path), _functions(solution, lab.solution)
    replaced = [node for name, node in theirs.items() if name in own or name == step]
    if not replaced:
        raise LabError(f"{path} defines none of the solution's functions.")
    if {*lab.step_names} - {step} <= own.keys() and len(lab.step_names) > 1:
        return answer
    lines = solution.splitlines(keepends=True)
    for node in reversed(replaced):
        new = [answer.removeprefix(b"\xef\xbb\xbf") + b"\n"] if node is replaced[0] else []
        lines[node.lineno - 1 : node.end_lineno] = new
    return b"".join(lines)


def _functions(source: bytes, path: Path) -> dict[str, ast.FunctionDef]:
    try:
        body = ast.parse(source).body
    except SyntaxError as error:
        raise LabError(f"{path}, line {error.lineno}: {error.msg}.") from None
    return {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
