"""The style step: every function needs a docstring or a comment. The rest is advice."""

from autograder.checks.explanation import explain
from autograder.checks.failure import CheckFailed
from autograder.checks.submission import Submission
from autograder.model.lab import STYLE
from autograder.model.result import StepResult

_LONGEST_LINE = 100


def score_style(submission: Submission) -> StepResult:
    points, steps = submission.lab.settings.style_points, submission.lab.step_names
    started = sum(map(submission.is_started, steps)) / len(steps)
    if not started:
        return StepResult(STYLE, 0, points, "failed" if submission.problem else "not started")
    bare = [function for function in submission.outline if not function.documented]
    documented = 1 - len(bare) / max(1, len(submission.outline))
    score = round(points * started * documented, 2)
    if not bare:
        return StepResult(STYLE, score, points, "passed")
    names = ", ".join(f"`{function.name}`" for function in bare)
    error = CheckFailed(
        "No docstring or comment",
        f"Every function needs a docstring or a comment. There is none for {names}.",
        'Just under the `def` line, say what it does: """Return the larger of a and b."""',
        line=bare[0].line,
    )
    return StepResult(STYLE, score, points, "failed", [explain(error, submission)])


def advice(submission: Submission) -> list[str]:
    main, notes = submission.program.main, []
    if "main" in submission.functions and not submission.starts_itself:
        notes.append(f"Running {main} does nothing yet. Put `main()` on its last line.")
    lines = submission.source(main).split("\n")
    long = [number for number, line in enumerate(lines, 1) if len(line) > _LONGEST_LINE]
    if long:
        notes.append(f"Line {long[0]} is long. Lines up to {_LONGEST_LINE} characters read better.")
    return notes
