"""A lab's known answers: solutions/<lab>/right/* and solutions/<lab>/wrong/<step>/*."""

import re
from dataclasses import dataclass
from pathlib import Path

from autograder.authoring.layout import Definition, parse_file
from autograder.checks.own_work import solution_program
from autograder.files.folders import read_folder
from autograder.files.names import is_clutter
from autograder.model.errors import LabError
from autograder.model.lab import STYLE, Lab
from autograder.model.layout import Layout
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
    files = read_folder(path)[0] if path.is_dir() else _complete(lab, path, step)
    if not files.keys() & set(lab.program_files):
        raise LabError(f"{path} has no {lab.file_name}.")
    code = b"\n".join(data for name, data in files.items() if name.endswith(".py"))
    says = re.search(r"^# Says: (.*\S)", code.decode(errors="replace"), re.M)
    name = path.relative_to(lab.solution_folder).as_posix()
    return Answer(name, Program(lab.file_name, files), step, says[1] if says else "")


def _complete(lab: Lab, path: Path, step: str | None) -> dict[str, bytes]:
    """A file that holds only some of the steps takes the rest from the solution.

    In a lab with parts, one that defines none of the steps is the whole main file.
    """
    files, answer = solution_program(lab).files, path.read_bytes()
    own = _top_level(path)
    steps = {name.partition(".")[0] for name in lab.defined_steps}
    if lab.is_judged_whole and (step in lab.layout.parts or not steps & own.keys()):
        return files | {lab.file_name: answer}
    if lab.layout == Layout() and len(steps) > 1 and steps - {step} <= own.keys():
        return {lab.file_name: answer}
    for file in lab.program_files:
        theirs = _top_level(lab.solution_folder / file)
        replaced = [node for name, node in theirs.items() if name in own or name == step]
        if replaced:
            return files | {file: _spliced(files[file], replaced, answer)}
    raise LabError(f"{path} defines none of the solution's functions or classes.")


def _spliced(solution: bytes, replaced: list[Definition], answer: bytes) -> bytes:
    """The solution without these definitions, and with the answer where the first one was."""
    lines = solution.splitlines(keepends=True)
    for node in reversed(replaced):
        new = [answer.removeprefix(b"\xef\xbb\xbf") + b"\n"] if node is replaced[0] else []
        lines[node.lineno - 1 : node.end_lineno] = new
    return b"".join(lines)


def _top_level(path: Path) -> dict[str, Definition]:
    return {node.name: node for node in parse_file(path).body if isinstance(node, Definition)}
