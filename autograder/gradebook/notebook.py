"""The notebook that formgrader shows for a student's lab. It is made to be read, never run.

A student's text goes only into code cells and plain output, which formgrader escapes.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from autograder.model.grade import WHOLE_LAB
from autograder.model.result import Result, StepResult
from autograder.report.terminal import describe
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


def _cells(result: Result, picture: str) -> Iterator[Cell]:
    remarks = [describe(result.problem)] if result.problem else []
    drawing = _code("# The drawing" if picture else "# No window opened", *remarks, *result.notes)
    if picture:
        shown = {"output_type": "display_data", "data": {"image/svg+xml": picture}, "metadata": {}}
        drawing["outputs"].insert(0, shown)
    yield drawing
    main = next(iter(result.sources.values()), "")
    for step in result.steps:
        yield _heading(f"`{step.name}`: {_outcome(step)}")
        code = _function(step.name, main) or f"# {step.name}: see the whole file, below"
        yield _graded(_code(code, *map(describe, step.failures)), step.name, step.max_score)
    yield _heading("The whole lab")
    yield _graded(_code("# A comment or extra credit for the whole lab"), WHOLE_LAB, 0)
    yield _heading("The files")
    for name, text in result.sources.items():
        yield _code(f"# {' '.join(name.splitlines())}\n\n{text}")


def _outcome(step: StepResult) -> str:
    if not step.is_scored:
        return f"{step.status}, so it has no score until you give one"
    return f"{step.status}, {points(step.score)} of {points(step.max_score)}"


def _function(name: str, source: str) -> str:
    """By indentation, since the file may not parse. The last definition is the one that runs."""
    pattern = rf"^def[ \t]+{re.escape(name)}\b.*(?:\n(?:[ \t#)].*)?$)*"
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
        "grade_id": name,
        "points": most,
        "grade": True,
        "solution": True,
        "locked": False,
        "task": False,
    }
    return cell
