"""The notebook that formgrader shows for a student's lab. It is made to be read, never run.

A student's text goes only into code cells and plain output, which formgrader escapes.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from autograder.model.grade import WHOLE_LAB
from autograder.model.result import Result, StepResult
from autograder.report.terminal import describe, rubric_lines
from autograder.report.text import points, safe, shorten

_MOST_CODE, _MOST_TEXT = 100_000, 10_000
Cell = dict[str, Any]


def notebook_of(result: Result, picture: str) -> str:
    """`picture` is an SVG, or empty if the program opened no window."""
    cells = [cell | {"id": f"cell-{at}"} for at, cell in enumerate(_cells(result, picture))]
    metadata = {
        "language_info": {"name": "python", "pygments_lexer": "python3"},
        # No such kernel exists. With a real one, a stray key would run the code unconfined.
        "kernelspec": {"name": "labkit-read-only", "display_name": "For reading only"},
    }
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    return json.dumps(notebook, indent=1) + "\n"


def cell_id(step: str) -> str:
    """Formgrader finds a score's box by this id, which cannot have a space or a dot in it."""
    return re.sub(r"[^\w-]|-(?=u[\da-f])", lambda found: f"-u{ord(found[0]):x}-", step)


def step_of(cell: str) -> str:
    """The step whose cell has this id."""
    return re.sub(r"-u([\da-f]+)-", lambda found: chr(int(found[1], 16)), cell)


def _cells(result: Result, picture: str) -> Iterator[Cell]:
    remarks = [describe(failure) for failure in (result.problem, result.crash) if failure]
    title = "# The drawing" if picture else "# No window opened"
    if any(step.status == "not graded" for step in result.steps):
        title = "# Nothing was run"
    drawing = _code(title, *remarks, *result.notes)
    if picture:
        shown = {"output_type": "display_data", "data": {"image/svg+xml": picture}, "metadata": {}}
        drawing["outputs"].insert(0, shown)
    yield drawing
    for step in result.steps:
        yield _heading(f"`{step.name}`: {_outcome(step)}")
        yield _graded(
            _code(_code_of(step, result), *map(describe, step.failures)), step.name, step.max_score
        )
    yield _heading("The whole lab")
    yield _graded(_code("# 2 adds two points, and -2 deducts two. Both boxes count."), WHOLE_LAB, 0)
    yield _heading("The files")
    yield _code(
        f"# These are copies. To repair the work, edit it in submitted/ID/{result.lab}/\n"
        f"# and run: labkit grade {result.lab}"
    )
    for name, text in result.sources.items():
        yield _code(f"# {' '.join(name.splitlines())}\n\n{text}")


def _outcome(step: StepResult) -> str:
    if not step.is_scored:
        return f"{step.status}, so it has no score until you give one"
    return f"{step.status}, {points(step.score)} of {points(step.max_score)}"


def _code_of(step: StepResult, result: Result) -> str:
    """The step's rubric, and its function, or the class that it is or belongs to."""
    rubric = "".join(f"# {' '.join(line.splitlines())}\n" for line in rubric_lines(step))
    if step.status == "not graded":  # any of several files may be the one that counts
        return f"{rubric}# {step.name}: no program was chosen, so see the files, below"
    for source in result.sources.values():
        code = _definition(step.name.partition(".")[0], source)
        if code:
            return rubric + code
    return f"{rubric}# {step.name}: see the whole file, below"


def _definition(name: str, source: str) -> str:
    """By indentation, since the file may not parse. The last definition is the one that runs."""
    pattern = rf"^(?:def|class)[ \t]+{re.escape(name)}\b.*(?:\n(?:[ \t#)].*)?$)*"
    found: list[str] = re.findall(pattern, source.replace("\r\n", "\n"), re.MULTILINE)
    return found[-1] if found else ""


def _heading(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": f"### {text}"}


def _code(source: str, *remarks: str) -> Cell:
    text = safe(shorten("\n\n".join(remarks), _MOST_TEXT))
    return {
        "cell_type": "code",
        "metadata": {"editable": False},
        "execution_count": None,
        "source": safe(shorten(source.rstrip(), _MOST_CODE)),
        "outputs": [{"output_type": "stream", "name": "stdout", "text": text}] if text else [],
    }


def _graded(cell: Cell, name: str, most: float) -> Cell:
    cell["metadata"]["nbgrader"] = {
        "schema_version": 3,
        "grade_id": cell_id(name),
        "points": most,
        "grade": True,
        "solution": True,
        "locked": False,
        "task": False,
    }
    return cell
