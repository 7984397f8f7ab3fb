"""What runs in Gradescope's container: `python -m autograder.course.gradescope_run ROOT`.

With `--self-test` it grades the solution, so that a broken autograder fails as it is built.
"""

import json
import sys
from pathlib import Path
from typing import Any

from autograder.checks.driver import with_grader
from autograder.grading.choosing import Chooser
from autograder.grading.classes import grade_one
from autograder.grading.handin import Handin, read_work
from autograder.grading.marking import result_of
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab, load_lab
from autograder.model.result import Result, StepResult
from autograder.report.files import write_file
from autograder.report.terminal import describe
from autograder.report.text import points, safe, shorten

_NO_SCORE = (
    "The grader could not finish, so this has no score yet. That is not a mark of zero. "
    "Please tell your instructor."
)
_MOST_OUTPUT = 20_000


def results_of(public: Result, final: Result) -> dict[str, Any]:
    """A student may submit again and again, so hidden checks show only once grades are out."""
    is_scored = not final.has_grader_error
    so_far = f"Public checks: {points(public.score)} of {points(public.max_score)}."
    later = "Your score comes from these and from more inputs, and shows when grades are published."
    lines = [f"{so_far} {later}" if is_scored else _NO_SCORE]
    lines += [describe(public.problem)] if public.problem else []
    lines += [f"Note: {note}" for note in public.notes]
    tests = [_test(step, f"Public checks: {step.name}", "visible") for step in public.steps]
    for step in final.steps:
        scores = {"score": step.score, "max_score": step.max_score} if is_scored else {}
        tests.append(_test(step, step.name, "after_published") | scores)
    results = {"output": _text(lines), "output_format": "text", "tests": tests}
    return results | ({"score": final.score} if is_scored else {})


def _test(step: StepResult, name: str, visibility: str) -> dict[str, Any]:
    heading = f"{step.status.capitalize()}: {points(step.score)} of {points(step.max_score)}."
    if step.status == "grader error":
        heading = _NO_SCORE
    return {
        "name": name,
        "status": "passed" if step.status == "passed" else "failed",
        "output": _text([heading, *map(describe, step.failures)]),
        "output_format": "text",
        "visibility": visibility,
    }


def _text(paragraphs: list[str]) -> str:
    return safe(shorten("\n\n".join(paragraphs), _MOST_OUTPUT))


def _secrets(root: Path) -> list[Path]:
    names = ("source", "results", "submission", "submission_metadata.json")
    return [root / name for name in names if (root / name).exists()]


def _grade(lab: Lab, root: Path) -> bool:
    handin, secrets = Handin.at(root / "submission", "student"), _secrets(root)
    path = root / "results" / "results.json"
    write_file(path, json.dumps({"output": _NO_SCORE}))  # stands if anything below fails
    final = grade_one(lab, handin, secrets)
    public = with_grader(
        lab,
        lambda grader: result_of(grader, Chooser(lab), read_work(handin)),
        hidden=False,
        secrets=secrets,
    )
    results = results_of(public, final)
    write_file(path, json.dumps(results, indent=1))
    if final.has_grader_error:
        print(f"GRADER ERROR: mark this submission yourself.\n{json.dumps(results, indent=1)}")
    return not final.has_grader_error


def _self_test(lab: Lab, root: Path) -> bool:
    result = grade_one(lab, Handin.at(lab.solution, "solution"), _secrets(root))
    print(
        f"The solution of {lab.name} scores {points(result.score)} of {points(result.max_score)}."
    )
    return not result.has_grader_error and result.score == result.max_score


def main(root: Path, is_self_test: bool) -> None:
    try:
        lab = load_lab(next(root.glob("source/labs/*/lab.toml")).parent)
        sys.exit(0 if (_self_test if is_self_test else _grade)(lab, root) else 1)
    except LabkitError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--self-test" in sys.argv[2:])
