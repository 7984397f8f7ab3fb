"""Runs a lab's checks on pieces of work, doing only those that the cache does not have."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from autograder.checks.driver import with_grader
from autograder.checks.grader import Grader
from autograder.checks.own_work import solution_program
from autograder.files.archives import is_archive
from autograder.files.folders import own_files
from autograder.grading.cache import Cache, Outcome
from autograder.grading.pool import Handler, Pool
from autograder.grading.progress import progress_bar
from autograder.model.errors import LabkitError
from autograder.model.grade import NOTHING
from autograder.model.lab import GENERATED, Lab
from autograder.model.program import as_shown
from autograder.model.result import Failure, Result
from autograder.report.text import shorten
from autograder.runner.confinement.probe import prove
from autograder.submissions import names
from autograder.submissions.program import Chooser, listed
from autograder.submissions.work import Work

_MOST_FILES, _MOST_CHARACTERS = 10, 40_000  # shown of work that has no one program
Job = tuple[str, Callable[[], Work]]  # the digest of a piece of work, and how to read it


class Results(NamedTuple):
    cache: Cache
    outcomes: dict[str, Outcome]  # by the digest of the work
    fresh: set[str]  # those that were run just now
    mechanism: str  # of the confinement, if any program was confined


def results_of(
    lab: Lab,
    works: Mapping[str, Callable[[], Work]],
    out: Path,
    secrets: Sequence[Path] | None,
    workers: int | None = None,
    retry: bool = True,
) -> Results:
    """The lab, its solutions and `out` are secrets already; None runs programs unconfined.

    With `retry`, a grader error is tried again, and so is a run that was confined differently.
    """
    if secrets is not None:
        secrets = [lab.solution_folder, lab.folder, out, *secrets]
    cache, outcomes, jobs = Cache(out, lab), {}, []
    for work, read in works.items():
        known = cache.load(work)
        if known and retry:
            is_alike = known.is_confined == (secrets is not None)
            known = known if is_alike and not known.result.has_grader_error else None
        if known:
            outcomes[work] = known
        else:
            jobs.append((work, read))
    mechanism = ""
    if jobs:
        setup = partial(_run_worker, lab, cache, secrets)
        with Pool(setup, jobs, workers) as pool, progress_bar("Grading") as progress:
            if secrets is not None:
                mechanism = prove(secrets)
            progress(0, len(jobs))
            for done, outcome in enumerate(pool.results(), 1):
                outcomes[outcome.work] = outcome
                progress(done, len(jobs))
    cache.keep_only(works)
    return Results(cache, outcomes, {work for work, _ in jobs}, mechanism)


def result_of(grader: Grader, chooser: Chooser, work: Work) -> Result:
    program, notes = chooser.choose(work)
    if isinstance(program, Failure):
        result = grader.ungraded(program, "failed" if program.kind == NOTHING else "not graded")
        _show_files(result, chooser, work)
        return result
    result = grader.grade(program)
    result.notes[:0] = notes
    return result


def _show_files(result: Result, chooser: Chooser, work: Work) -> None:
    """No program was chosen, so a person needs the student's text files, the likeliest first."""
    handed_out = set(own_files(chooser.lab.folder).values())
    texts = {}
    for path, data in work.files.items():
        if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):  # as Notepad can save it
            data = data.decode("utf-16", errors="replace").encode()
        is_text = b"\0" not in data and not data.startswith(b"%PDF") and not is_archive(path)
        is_library = names.is_python(path) and names.is_library(path)
        is_labs = data in handed_out or names.base(path) in GENERATED
        if is_text and data.strip() and not is_labs and not is_library:
            texts[path] = data
    paths = sorted(
        texts,
        key=lambda path: (not chooser.is_answer(path, texts[path]), not names.is_python(path)),
    )
    for path in paths[:_MOST_FILES]:
        result.sources[path] = shorten(as_shown(texts[path]), _MOST_CHARACTERS)
    if paths[_MOST_FILES:]:
        result.notes.append(f"There are too many files to show {listed(paths[_MOST_FILES:])}.")


def grader_error(grader: Grader, reason: str) -> Result:
    message = f"The grader failed on this work. {reason}"
    hint = "This is not a mark. Ask your instructor to look at it."
    return grader.ungraded(Failure(kind="Grader error", message=message, hint=hint), "grader error")


def _run_worker(
    lab: Lab,
    cache: Cache,
    secrets: Sequence[Path] | None,
    serve: Callable[[Handler[Job, Outcome]], None],
) -> None:
    def begin(grader: Grader) -> None:
        chooser = Chooser(lab)
        grader.learn(solution_program(lab))

        def handle(job: Job, failure: str) -> Outcome:
            digest, read = job
            if failure:
                return cache.store(digest, grader_error(grader, failure), secrets is not None)
            work = read()
            if work.digest() != digest:
                raise LabkitError("Its files changed while they were being read.")
            return cache.store(digest, result_of(grader, chooser, work), secrets is not None)

        serve(handle)

    with_grader(lab, begin, hidden=True, secrets=secrets)
