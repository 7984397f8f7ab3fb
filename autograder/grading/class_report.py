"""Shows a class's Grades: in a folder of pages, and in the terminal."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import msgspec

from autograder.files.atomic import write_file
from autograder.files.digests import digest
from autograder.files.names import file_stem
from autograder.files.out_folder import OutFolder, claim
from autograder.grading.cache import Cache, Outcome
from autograder.grading.pool import Handler, Pool
from autograder.grading.results import Results
from autograder.model.errors import LabkitError
from autograder.model.grade import GRADER_ERROR, Grade
from autograder.model.lab import Lab
from autograder.model.result import Result
from autograder.report import classroom, pages
from autograder.report.class_page import class_page
from autograder.report.terminal import echo
from autograder.report.text import counted, points, safe, shorten, some

_NAMES = ("index.html", "grades.csv", "results.json", "students", "thumbnails")


class Graded(NamedTuple):
    """One student's Grade, and the Result behind it."""

    grade: Grade
    outcome: Outcome


def claim_report(lab: Lab, out: Path, is_ours: bool = False) -> AbstractContextManager[OutFolder]:
    out = out.resolve()
    if out.is_relative_to(lab.folder) or out.is_relative_to(lab.solution_folder):
        raise LabkitError(f"{out} is inside the lab's own files. Give --out another folder.")
    return claim(out, f"the grades of {lab.name}", _NAMES, is_ours)


def write_report(
    out: OutFolder, lab: Lab, everyone: Sequence[Graded], cache: Cache, platform: str = ""
) -> None:
    """Bring each file up to date, whatever state it is in."""
    grades = [grade for grade, _ in everyone]
    stems = {file_stem(grade.student.id) for grade in grades}
    out.expect(stems)
    stale = [graded for graded in everyone if not _has_page(out.path, graded)]
    for graded, page in render_pages(stale, cache):
        write_file(out.path / classroom.page_of(graded.grade), _sealed(page.encode(), graded))
    for grade, outcome in everyone:
        picture = out.path / classroom.thumbnail_of(grade)
        if outcome.thumbnail:
            write_file(picture, outcome.thumbnail)
        else:
            picture.unlink(missing_ok=True)
    pictured = {grade.student.id for grade, outcome in everyone if outcome.thumbnail}
    write_file(out.path / "results.json", classroom.results_json(lab.name, grades, platform))
    write_file(out.path / "grades.csv", classroom.grades_csv(grades))
    checked = [(grade, outcome.result) for grade, outcome in everyone]
    write_file(out.path / "index.html", class_page(lab.settings.title, checked, pictured))
    out.keep_only(stems, [classroom.PAGE, classroom.THUMBNAIL])


def render_pages(
    everyone: Sequence[Graded], cache: Cache, edit: Callable[[Result], Result] | None = None
) -> Iterator[tuple[Graded, str]]:
    """Each one's page, made on every core. `edit` changes a Result before it is shown."""
    if everyone:
        pages.warm_up()
        with Pool(partial(_run_worker, cache, edit), everyone, None) as pool:
            yield from pool.results()


def tell_outcome(lab: Lab, everyone: Sequence[Graded], results: Results, page: Path) -> None:
    """Raises LabkitError if a grader error left anyone with no total."""
    grades = [grade for grade, _ in everyone]
    fresh = sum(outcome.work in results.fresh for _, outcome in everyone)
    students = counted(len(grades), "student")
    echo(f"{lab.settings.title}: {students}, {fresh} graded, {len(grades) - fresh} unchanged.")
    if results.mechanism:
        echo(f"Their programs were confined by {results.mechanism}.")
    figures = classroom.figures_of(grades)
    if figures:
        median, most = points(figures.median), points(grades[0].max_score)
        echo(f"The median is {median} of {most}, and {figures.perfect} earned full marks.")
    problems = defaultdict(list)
    for grade in grades:
        if grade.problem and not grade.hold:
            problems[grade.problem].append(grade.student)
    for problem, group in problems.items():
        echo(f"{problem}: {some(group, most=len(group))}")
    errors = [grade for grade in grades if grade.hold and grade.hold.kind == GRADER_ERROR]
    for line in hold_lines([grade for grade in grades if grade not in errors]):
        echo(line)
    echo(f"The report is {page}")
    if errors:
        raise LabkitError(safe("\n".join(["Everyone else was graded.", *hold_lines(errors)])))


def hold_lines(grades: Sequence[Grade]) -> Iterator[str]:
    """Who has no total, why, and what to do about it."""
    held = defaultdict(list)
    for grade in grades:
        if grade.hold:
            held[grade.hold.kind, grade.hold.advice].append((grade.student, grade.hold.detail))
    for (kind, advice), group in held.items():
        yield f"No score yet, {kind}: {some((student for student, _ in group), most=len(group))}"
        for student, detail in group:
            if detail:
                yield f"  {student.id}: {' '.join(shorten(detail, 300).split())}"
        yield f"  {advice}"


def _run_worker(
    cache: Cache,
    edit: Callable[[Result], Result] | None,
    serve: Callable[[Handler[Graded, tuple[Graded, str]]], None],
) -> None:
    def handle(graded: Graded, failure: str) -> tuple[Graded, str]:
        # If the pictures could not be drawn, the words still stand.
        result = graded.outcome.result if failure else cache.whole_result(graded.outcome)
        return graded, pages.student_page(edit(result) if edit else result, graded.grade)

    serve(handle)


def _sealed(page: bytes, graded: Graded) -> bytes:
    """End a page with a digest of itself and of what it shows, to tell later if it is current."""
    shows = msgspec.msgpack.encode(
        [graded.grade, graded.outcome.fingerprint, graded.outcome.version]
    )
    return page + f"\n<!-- {digest(shows + page)} -->".encode()


def _has_page(out: Path, graded: Graded) -> bool:
    path = out / classroom.page_of(graded.grade)
    sealed = path.read_bytes() if path.is_file() else b""
    return sealed == _sealed(sealed.rpartition(b"\n")[0], graded)
