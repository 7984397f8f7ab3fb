"""Grades one student's work: alone, or as a worker's job."""

from collections.abc import Callable, Sequence
from pathlib import Path

from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.grading import cache
from autograder.grading.choosing import Chooser
from autograder.grading.handin import Handin, Work, read_work
from autograder.grading.pool import Handler
from autograder.model.lab import Lab
from autograder.model.result import Failure, Result
from autograder.report.classroom import write_student
from autograder.report.files import file_stem
from autograder.report.summary import Summary


def key_of(version: str, handin: Handin, work: Work) -> str:
    return f"{version} {work.digest()} {handin.name}"  # the name is on the student's page


def result_of(grader: Grader, chooser: Chooser, work: Work) -> Result:
    program, notes = chooser.choose(work)
    result = grader.ungraded(program) if isinstance(program, Failure) else grader.grade(program)
    result.notes[:0] = notes
    return result


def grader_error(grader: Grader, reason: str) -> Result:
    message = f"The grader failed on this work. {reason}"
    hint = "This is not a mark. Ask your instructor to look at it."
    return grader.ungraded(Failure(kind="Grader error", message=message, hint=hint), "grader error")


def save(out: Path, handin: Handin, key: str, result: Result) -> Summary:
    """The key is written last, so a run that is killed leaves no page under the wrong one."""
    cache.forget(out, handin.id)
    summary = write_student(out, result, handin.id, handin.name, handin.remarks)
    if not summary.thumbnail:
        (out / "thumbnails" / f"{file_stem(handin.id)}.svg").unlink(missing_ok=True)
    cache.store(out, handin.id, "" if result.has_grader_error else key, summary, result)
    return summary


def run_worker(
    lab: Lab,
    out: Path,
    version: str,
    secrets: Sequence[Path] | None,
    serve: Callable[[Handler[Handin, Summary]], None],
) -> None:
    def begin(grader: Grader) -> None:
        chooser = Chooser(lab)
        grader.learn(solution_program(lab))

        def handle(handin: Handin, failure: str) -> Summary:
            if failure:
                return save(out, handin, "", grader_error(grader, failure))
            work = read_work(handin)
            result = result_of(grader, chooser, work)
            return save(out, handin, key_of(version, handin, work), result)

        serve(handle)

    with_grader(lab, begin, hidden=True, secrets=secrets)
