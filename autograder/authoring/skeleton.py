"""Makes the skeleton from the solution, by nbgrader's markers."""

import re
from difflib import get_close_matches

from autograder.model.errors import LabError
from autograder.model.lab import Lab
from autograder.model.settings import read_text
from autograder.runner.outline import PLACEHOLDER

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


def skeleton_of(lab: Lab) -> str:
    """The solution with each marked part left out."""
    marked, kept = solution_lines(lab), []
    for number, line in enumerate(_lines(lab), 1):
        if line.strip() == BEGIN:
            kept.append(f"{line[: line.index('#')]}pass  {PLACEHOLDER}")
        elif number not in marked:
            kept.append(line)
    return "\n".join(kept)


def solution_lines(lab: Lab) -> set[int]:
    """The numbers of the marked lines. A doubtful marker could leak them, so it is an error."""
    marked: set[int] = set()
    opened_at = 0
    for number, line in enumerate(_lines(lab), 1):
        words, where = line.strip(), f"{lab.solution}, line {number}"
        if words == BEGIN and not opened_at:
            opened_at = number
        elif words == END and opened_at:
            marked.update(range(opened_at, number + 1))
            opened_at = 0
        elif words in (BEGIN, END):
            raise LabError(f"{where}: I expected `{END if opened_at else BEGIN}` before this.")
        elif _looks_like_marker(line):
            raise LabError(f"{where}: a marker is exactly `{BEGIN}` or `{END}`, on its own line.")
    if opened_at:
        raise LabError(f"{lab.solution}, line {opened_at}: this has no `{END}`.")
    if not marked:
        raise LabError(f"{lab.solution} has no `{BEGIN}`, so students would get all of it.")
    return marked


def _lines(lab: Lab) -> list[str]:
    return read_text(lab.solution, LabError).split("\n")


def _looks_like_marker(line: str) -> bool:
    letters = re.sub("[^a-z]", "", line.partition("#")[2].lower())
    markers = ["beginsolution", "endsolution", "startsolution"]
    return letters.startswith(tuple(markers)) or bool(get_close_matches(letters, markers, 1, 0.8))
