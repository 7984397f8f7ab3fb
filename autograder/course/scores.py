"""Grades a course's lab, and keeps the gradebook, formgrader and the pages in step."""

import re
import shutil
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from autograder.course.collect import uncollected
from autograder.course.course import Course
from autograder.course.deadlines import lateness
from autograder.course.entrants import Entrant, entrants_of
from autograder.course.init import list_in_formgrader
from autograder.course.marks import Marks
from autograder.course.notebooks import notebook_of
from autograder.course.uploads import write_uploads
from autograder.grading import cache
from autograder.grading.classes import GradedClass, open_class
from autograder.grading.handin import read_work
from autograder.grading.marking import key_of
from autograder.grading.output import OWN
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.model.result import Adjustment
from autograder.report.classroom import write_class, write_student
from autograder.report.files import write_file
from autograder.report.summary import Summary
from autograder.report.text import safe
from autograder.runner.folders import read_folder
from autograder.student.exchange import STAMP, TIMESTAMP
from autograder.student.release import checksum, is_by_product

if TYPE_CHECKING:
    from autograder.course.gradebook import LabBook

CHECKS_USED = f"{OWN}/checks.sha256"  # in a report: the `checks_digest` that it was graded by


class Recorded(Struct):
    entrants: dict[str, Entrant]
    summaries: dict[str, Summary]  # with every adjustment
    before: dict[str, Marks]  # as the gradebook had them
    after: dict[str, Marks]
    notices: list[str]


def require_nbgrader() -> None:
    if not find_spec("nbgrader"):
        raise LabkitError(
            "A course keeps its grades in nbgrader's gradebook, and nbgrader is not installed. "
            "Install labkit with its [course] extra: in labkit's own folder, "
            'pip install ".[course]"'
        )


def is_graded(course: Course, lab: str) -> bool:
    return (course.reports(lab) / "results.json").is_file()


def refresh(course: Course, lab: str) -> Recorded:
    """Take in the manual marks and the deadlines as they are now. No program is run."""
    require_nbgrader()
    if waiting := uncollected(course, lab):
        raise LabkitError(
            f"Handed in, but not collected: {_some(waiting)}. "
            f"Run `labkit collect {lab}` and `labkit grade {lab}` first."
        )
    entrants = entrants_of(course, lab)
    handins = [each.handin for each in entrants.values()]
    with open_class(course.lab(lab), handins, course.reports(lab)) as graded:
        stale, versions, again = [], set(), f"Run `labkit grade {lab}` first."
        for handin in handins:
            entry = cache.load(graded.out, handin.id)
            version = entry.key.partition(" ")[0] if entry else ""  # none after a grader error
            if not entry or (version and entry.key != key_of(version, handin, read_work(handin))):
                stale.append(handin.id)
                continue
            versions.update([version] if version else [])
            remarks = tuple(map(safe, handin.remarks))
            graded.summaries[handin.id] = replace(entry.summary, remarks=remarks)
        plans = {tuple(step.name for step in each.steps) for each in graded.summaries.values()}
        if stale:
            raise LabkitError(f"Not graded as things stand: {_some(stale)}. {again}")
        if len(versions) > 1 or len(plans) > 1:
            raise LabkitError(f"A regrade was cut short. {again}")
        used = graded.out / CHECKS_USED
        if not used.is_file() or used.read_text("utf-8") != checks_digest(graded.lab):
            raise LabkitError(f"The checks or solution of {lab} changed after grading. {again}")
        return record(course, graded, entrants)


def checks_digest(lab: Lab) -> str:
    """Of the instructor's files that scores depend on: not the handout or the sample answers."""
    files = read_folder(lab.folder)[0]
    files |= {f"/{name}": data for name, data in read_folder(lab.solution_folder)[0].items()}
    idle = re.compile(r"(/right|/wrong|pictures)/.*|.*\.(md|pdf)")
    unused = {name for name in files if idle.fullmatch(name) or is_by_product(lab, name)}
    return checksum({name: files[name] for name in files.keys() - unused})


def _some(students: list[str]) -> str:
    return ", ".join(students[:10]) + f" and {len(students) - 10} more" * (len(students) > 10)


def record(course: Course, graded: GradedClass, entrants: dict[str, Entrant]) -> Recorded:
    """Write the scores into the gradebook, and its manual marks and penalties onto the pages."""
    from autograder.course.gradebook import open_lab

    lab, summaries = graded.lab.name, graded.summaries
    handed_in = {student: each for student, each in entrants.items() if each.has_work}
    with open_lab(course, lab) as book:
        for entrant in entrants.values():
            book.enrol(entrant.student)
        recorded_before = book.students
        book.rename(_new_ids(course, book, handed_in))
        before = {student: book.marks(student) for student in book.students}
        for student in before.keys() - handed_in.keys():
            book.remove(student)
        for summary in list(summaries.values())[:1]:
            book.set_steps(summary.steps)
        after = {
            student: _score(course, lab, book, each, summaries[student])
            for student, each in handed_in.items()
        }
        book.forget_idle_aliases()
        uploads = {student: each.upload for student, each in handed_in.items() if each.upload}
        for student, upload in uploads.items():
            upload.record = book.record_id(student)
    write_uploads(course, lab, uploads)
    for student in set(recorded_before) - handed_in.keys():
        shutil.rmtree(_autograded(course, lab, student), ignore_errors=True)
    list_in_formgrader(course.folder, lab)
    for entrant in handed_in.values():
        _show_in_formgrader(course, graded, entrant)
    _publish(course, graded, handed_in, after)
    return Recorded(entrants, summaries, before, after, book.notices)


def _new_ids(course: Course, book: "LabBook", handed_in: Mapping[str, Entrant]) -> dict[str, str]:
    """For work that was recorded before it was matched to the roster as that is now."""
    recorded = set(book.students)
    moves = {old: course.student_id(old) for old in recorded - handed_in.keys()}
    moves = {old: new for old, new in moves.items() if new in handed_in and new not in recorded}
    owners = {each.upload.record: student for student, each in handed_in.items() if each.upload}
    moves |= {old: owners[book.record_id(old)] for old in recorded if book.record_id(old) in owners}
    olds = {new: old for old, new in moves.items() if old != new}
    return {old: new for new, old in olds.items()}


def _score(course: Course, lab: str, book: "LabBook", entrant: Entrant, summary: Summary) -> Marks:
    student, penalty = entrant.student.id, 0.0
    book.set_scores(student, summary.steps, entrant.time)
    if entrant.time and (earned := book.marks(student).earned):
        penalty = course.penalty(lab, student, entrant.time, earned, summary.max_score)
    book.set_penalty(student, penalty)
    return book.marks(student)


def _publish(
    course: Course,
    graded: GradedClass,
    handed_in: Mapping[str, Entrant],
    marks: Mapping[str, Marks],
) -> None:
    adjustments = {}
    for student, entrant in handed_in.items():
        order = [step.name for step in graded.summaries[student].steps]
        adjustments[student] = marks[student].adjustments(order)
        if entrant.time and marks[student].penalty:
            late = _lateness(course, graded.lab.name, entrant, marks[student].penalty)
            adjustments[student].append(late)
    graded.publish(adjustments)
    # The cache keeps the grader error, so that the next run tries that work again.
    settled = [each for each in marks if graded.summaries[each].total is None]
    settled = [each for each in settled if marks[each].total is not None]
    for student in settled:
        handin, result = graded.handins[student], marks[student].settle(graded.result(student))
        graded.summaries[student] = write_student(
            graded.out, result, student, handin.name, handin.remarks
        )
    if settled:
        title = graded.lab.settings.title
        write_class(graded.out, graded.lab.name, title, graded.summaries.values())


def _lateness(course: Course, lab: str, entrant: Entrant, penalty: float) -> Adjustment:
    deadline = course.deadline(lab, entrant.student.id)
    assert entrant.time and deadline
    days = course.days_late(lab, entrant.student.id, entrant.time)
    times = f"Due {course.clock(deadline)}. Handed in {course.clock(entrant.time)}."
    return Adjustment(lateness(days), -penalty, times)


def _autograded(course: Course, lab: str, student: str) -> Path:
    return course.folder / "autograded" / student / lab


def _show_in_formgrader(course: Course, graded: GradedClass, entrant: Entrant) -> None:
    student, lab = entrant.student.id, graded.lab.name
    folder, thumbnail = _autograded(course, lab, student), graded.summaries[student].thumbnail
    picture = graded.out / thumbnail
    drawing = picture.read_text("utf-8") if picture.is_file() else ""
    write_file(folder / f"{lab}.ipynb", notebook_of(graded.result(student), drawing))
    if entrant.time:
        write_file(folder / TIMESTAMP, f"{entrant.time:{STAMP}}")
    else:
        (folder / TIMESTAMP).unlink(missing_ok=True)
