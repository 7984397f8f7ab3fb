"""The style step: every function needs a docstring or a comment. The rest is advice."""

from collections.abc import Iterator
from typing import NamedTuple

from autograder.checks.explanation import explain
from autograder.checks.failure import CheckFailed
from autograder.checks.submission import Submission
from autograder.model.lab import STYLE
from autograder.model.result import StepResult

_LONGEST_LINE = 100


class _Piece(NamedTuple):
    """Something that needs a docstring or a comment."""

    name: str
    file: str
    line: int
    is_documented: bool


def score_style(submission: Submission) -> StepResult:
    points, steps = submission.lab.settings.style_points, submission.lab.step_names
    started = 0 if submission.problem else sum(map(submission.is_started, steps)) / len(steps)
    if not started:
        return StepResult(STYLE, 0, points, "failed" if submission.problem else "not started")
    pieces = list(_pieces(submission))
    bare = [piece for piece in pieces if not piece.is_documented]
    score = round(points * started * (1 - len(bare) / max(1, len(pieces))), 2)
    if not bare:
        return StepResult(STYLE, score, points, "passed")
    names = ", ".join(f"`{piece.name}`" for piece in bare)
    message = f"Every function needs a docstring or a comment. There is none for {names}."
    hint = 'Just under the `def` line, say what it does: """Return the larger of a and b."""'
    if [piece.name for piece in bare] == [submission.main.name]:
        message = f"A program needs a docstring or a comment. There is none in {names}."
        hint = "On the first line, say what it does: # Draw a house from five clicks."
    error = CheckFailed(
        "No docstring or comment",
        message,
        hint,
        file=bare[0].file,
        line=bare[0].line,
        is_cause=True,
        is_fault=True,
    )
    return StepResult(STYLE, score, points, "failed", [explain(error, submission)])


def _pieces(submission: Submission) -> Iterator[_Piece]:
    """Every function of the files that are graded, and a script that has none."""
    homes = {submission.home(step).name for step in submission.lab.step_names}
    for file in submission.files.values():
        if file.name not in homes:
            continue
        outline = file.outline
        is_script = submission.lab.is_judged_whole and file is submission.main
        if is_script and outline.code and not outline.functions:
            yield _Piece(file.name, file.name, 1, outline.documented)
        for function in outline.functions:
            # A script's opening comment counts the same with or without a `def main` under it.
            is_covered = is_script and outline.documented and function.name == outline.start
            is_documented = function.documented or is_covered
            yield _Piece(function.full_name, file.name, function.line, is_documented)


def advice(submission: Submission) -> list[str]:
    main, outline, notes = submission.main.name, submission.main.outline, []
    uncalled = ""
    if submission.lab.is_judged_whole:
        uncalled = "" if outline.calls_start else outline.start
    elif "main" in submission.main.functions and not outline.starts_itself:
        uncalled = "main"
    if uncalled:
        notes.append(f"Running {main} does nothing yet. Put `{uncalled}()` on its last line.")
    lines = submission.source(main).split("\n")
    long = [number for number, line in enumerate(lines, 1) if len(line) > _LONGEST_LINE]
    if long:
        notes.append(f"Line {long[0]} is long. Lines up to {_LONGEST_LINE} characters read better.")
    return notes
