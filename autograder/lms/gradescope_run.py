"""What runs in Gradescope's container: `python -m autograder.lms.gradescope_run ROOT`.

With `--self-test` it grades the solution, so that a broken autograder fails as it is built.
"""

import json
import sys
from pathlib import Path
from typing import Any

from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.files.atomic import write_file
from autograder.files.folders import list_folder
from autograder.grading.results import grader_error, result_of
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab, load_lab
from autograder.model.result import Result, StepResult
from autograder.report.terminal import describe, rubric_lines
from autograder.report.text import points, safe, shorten
from autograder.runner.confinement.probe import prove
from autograder.submissions.program import Chooser
from autograder.submissions.work import Work, read_work, work_of

_NO_SCORE = (
    "NOT YET GRADED. The grader could not check all of this work. Gradescope needs a number, so "
    "it shows only the points that are certain, and that is not your mark. Tell your instructor."
)
_BY_EYE = "NOT YET GRADED. Your instructor marks this, so the number shown is not your mark."
_MOST_OUTPUT = 20_000


def results_of(public: Result, final: Result) -> dict[str, Any]:
    """A student may submit again and again, so hidden checks show only once grades are out."""
    unscored = {step.status for step in final.steps if not step.is_scored}
    checked = public.max_score - public.unmarked_points
    so_far = f"Public checks: {points(public.score)} of {points(checked)}."
    later = "Your score comes from these and from more inputs, and shows when grades are published."
    lines = [f"{so_far} {later}"]
    if unscored == {"not marked"}:
        by_eye = f"NOT YET GRADED. Your instructor marks {points(final.unmarked_points)} points."
        lines = [f"{by_eye} {so_far}" if checked else by_eye]
    elif unscored:
        lines = [_NO_SCORE]
    lines += [describe(failure) for failure in (public.problem, public.crash) if failure]
    lines += [f"Note: {note}" for note in public.notes]
    tests = [_test(step, f"Public checks: {step.name}", "visible") for step in public.steps]
    for step in final.steps:
        name = step.name if step.is_scored else f"{step.name}: MARK BY HAND"
        scores = {"score": step.score, "max_score": step.max_score}
        tests.append(_test(step, name, "after_published") | scores)
    return {"score": final.score, "output": _text(lines), "output_format": "text", "tests": tests}


def _test(step: StepResult, name: str, visibility: str) -> dict[str, Any]:
    heading = f"{step.status.capitalize()}: {points(step.score)} of {points(step.max_score)}."
    if step.status == "not marked":
        heading = "\n".join([_BY_EYE, *rubric_lines(step)])
    elif not step.is_scored:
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


def _result(lab: Lab, root: Path, work: Work, hidden: bool) -> Result:
    names = ("source", "results", "submission", "submission_metadata.json")
    secrets = [root / name for name in names if (root / name).exists()]

    def grade(grader: Grader) -> Result:
        try:
            return result_of(grader, Chooser(lab), work)
        except Exception as error:
            return grader_error(
                grader, str(error) if isinstance(error, LabkitError) else repr(error)
            )

    if hidden:
        prove(secrets)
    return with_grader(lab, grade, hidden=hidden, secrets=secrets)


def _grade(lab: Lab, root: Path) -> bool:
    path = root / "results" / "results.json"
    write_file(path, json.dumps({"score": 0, "output": _NO_SCORE}))  # if anything below fails
    work = read_work(list_folder(root / "submission"))
    final = _result(lab, root, work, hidden=True)
    results = json.dumps(results_of(_result(lab, root, work, hidden=False), final), indent=1)
    write_file(path, results)
    if final.has_grader_error:
        print(f"GRADER ERROR: mark this submission yourself.\n{results}")
    return not final.has_grader_error


def _self_test(lab: Lab, root: Path) -> bool:
    if lab.needs_no_solution:
        return True
    result = _result(lab, root, work_of(solution_program(lab).files), hidden=True)
    print(
        f"The solution of {lab.name} scores {points(result.score)} of {points(result.max_score)}."
    )
    checked = [step for step in result.steps if step.is_scored and not step.rubric]
    return not result.has_grader_error and all(step.score == step.max_score for step in checked)


def main(root: Path, is_self_test: bool) -> None:
    try:
        lab = load_lab(next(root.glob("source/labs/*/lab.toml")).parent)
        sys.exit(0 if (_self_test if is_self_test else _grade)(lab, root) else 1)
    except LabkitError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--self-test" in sys.argv[2:])
