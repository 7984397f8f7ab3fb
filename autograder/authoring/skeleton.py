"""Makes the skeleton from the solution, by nbgrader's markers."""

import re
from difflib import get_close_matches

from autograder.model.errors import LabError
from autograder.model.lab import Lab
from autograder.runner.outline import PLACEHOLDER

BEGIN, END = "### BEGIN SOLUTION", "### END SOLUTION"


def skeleton_of(lab: Lab) -> str:
    """The solution with each marked part left out. A doubtful marker could leak it, so it fails."""
    kept, opened_at = [], 0
    for number, line in enumerate(lab.solution.read_text("utf-8-sig").split("\n"), 1):
        words, where = line.strip(), f"{lab.solution}, line {number}"
        if words == BEGIN and not opened_at:
            opened_at = number
            kept.append(f"{line[: line.index('#')]}pass  {PLACEHOLDER}")
        elif words == END and opened_at:
            opened_at = 0
        elif words in (BEGIN, END):
            raise LabError(f"{where}: I expected `{END if opened_at else BEGIN}` before this.")
        elif _looks_like_marker(line):
            raise LabError(f"{where}: a marker is exactly `{BEGIN}` or `{END}`, on its own line.")
        elif not opened_at:
            kept.append(line)
    if opened_at:
        raise LabError(f"{lab.solution}, line {opened_at}: this has no `{END}`.")
    return "\n".join(kept)


def _looks_like_marker(line: str) -> bool:
    letters = re.sub("[^a-z]", "", line.partition("#")[2].lower())
    markers = ["beginsolution", "endsolution", "startsolution"]
    return letters.startswith(tuple(markers)) or bool(get_close_matches(letters, markers, 1, 0.8))
