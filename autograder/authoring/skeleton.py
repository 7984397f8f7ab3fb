"""Makes the skeletons from the solution, by nbgrader's markers."""

import re
from difflib import get_close_matches
from pathlib import Path

from autograder.model.errors import LabError
from autograder.model.lab import Lab
from autograder.model.settings import read_text
from autograder.runner.outline import PLACEHOLDER

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


def skeletons_of(lab: Lab) -> dict[str, str]:
    """The skeleton of each file that the student writes, by name, the main one first."""
    if lab.needs_no_solution:
        starter = lab.folder / lab.file_name
        blank = f"from graphics import *\n\n{PLACEHOLDER}\n"
        return {lab.file_name: read_text(starter, LabError) if starter.is_file() else blank}
    marked = [path for path in sorted(lab.solution_folder.glob("*.py")) if solution_lines(path)]
    if not marked and lab.solution.is_file():
        raise LabError(f"{lab.solution} has no `{BEGIN}`, so students would get all of it.")
    return {path.name: _skeleton(path) for path in [lab.solution, *marked]}


def _skeleton(path: Path) -> str:
    """The file with each marked part left out."""
    marked, kept = solution_lines(path), []
    for number, line in enumerate(_lines(path), 1):
        if line.strip() == BEGIN:
            indent = line[: line.index("#")]
            kept.append(f"{indent}pass  {PLACEHOLDER}")
        elif number not in marked:
            kept.append(line)
    return "\n".join(kept)


def solution_lines(path: Path) -> set[int]:
    """The numbers of the marked lines. A doubtful marker could leak them, so it is an error."""
    marked: set[int] = set()
    opened_at = 0
    for number, line in enumerate(_lines(path), 1):
        words, where = line.strip(), f"{path}, line {number}"
        if words == BEGIN and not opened_at:
            opened_at = number
        elif words == END and opened_at:
            marked.update(range(opened_at, number + 1))
            opened_at = 0
        elif words in (BEGIN, END):
            raise LabError(f"{where}: I expected `{END if opened_at else BEGIN}` before this.")
        elif looks_like_marker(line):
            raise LabError(f"{where}: a marker is exactly `{BEGIN}` or `{END}`, on its own line.")
    if opened_at:
        raise LabError(f"{path}, line {opened_at}: this has no `{END}`.")
    return marked


def _lines(path: Path) -> list[str]:
    return read_text(path, LabError).split("\n")


def looks_like_marker(line: str) -> bool:
    letters = re.sub("[^a-z]", "", line.partition("#")[2].lower())
    markers = ["beginsolution", "endsolution", "startsolution"]
    return letters.startswith(tuple(markers)) or bool(get_close_matches(letters, markers, 1, 0.8))
