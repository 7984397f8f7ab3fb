"""From a lab's record to everyone's Grade, and on to the gradebook and the report."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from autograder.course.changes import changed_scores, flagged_marks
from autograder.course.collect import uncollected
from autograder.course.course import Course
from autograder.course.holds import hold_on_marks, holds_on_work
from autograder.course.marks import MarkingState, place_marks, team_marks
from autograder.course.open_lab import open_lab
from autograder.course.placement import Placement, teammates
from autograder.course.record import Record, stored_work
from autograder.course.repairs import repair_of
from autograder.files.atomic import write_file
from autograder.gradebook import formgrader
from autograder.gradebook.rows import Row
from autograder.grading.cache import checks_digest
from autograder.grading.class_report import Graded, claim_report, write_report
from autograder.grading.results import Results, results_of
from autograder.model.errors import LabkitError
from autograder.model.grade import Adjustment, Grade, Hold, ManualMark, grade_of
from autograder.model.lab import Lab
from autograder.model.result import Result
from autograder.report.terminal import echo
from autograder.report.text import counted, some
from autograder.submissions.work import Work


class Options(NamedTuple):
    secrets: Sequence[Path] | None = ()  # besides the course; None runs programs unconfined
    workers: int | None = None
    retry: bool = False
    confirmed: Collection[str] = ()  # the students whose marks stand for their work as it is now
    forget_marks: bool = False  # go on, although the gradebook has lost the lab
    add_marks: Callable[[MarkingState], None] | None = None  # called while the gradebook is locked


class LabGrades(NamedTuple):
    placements: dict[str, Placement]
    everyone: list[Graded]
    results: Results
    marking: MarkingState

    @property
    def grades(self) -> list[Grade]:
        return [graded.grade for graded in self.everyone]


class NotGraded(LabkitError):
    """`labkit grade` has never been run on this lab."""


def require_nbgrader() -> None:
    if not find_spec("nbgrader"):
        raise LabkitError(
            "A course keeps its grades in nbgrader's gradebook, and nbgrader is not installed. "
            "Install labkit with its [course] extra: in labkit's own folder, "
            'pip install ".[course]"'
        )


def grades_to_send(course: Course, lab: Lab, options: Options | None = None) -> LabGrades:
    """Today's grades. It stops if they would hold work or checks that `grade` has not shown."""
    require_nbgrader()
    again = f"Run `labkit grade {lab.name}` first."
    with open_lab(course, lab.name) as opened:
        record = opened.record
        if not record.facts.checks:
            raise NotGraded(f"{lab.name} has not been graded. {again}")
        waiting = uncollected(course, lab.name, record)
        if waiting:
            raise LabkitError(
                f"Handed in, but not collected: {some(waiting)}. "
                f"Run `labkit collect {lab.name}` and `labkit grade {lab.name}` first."
            )
        placements, graded = opened.save(), set(record.facts.graded)
        new = [key for key, one in placements.items() if one.counts and one.digest not in graded]
        if new:
            raise LabkitError(f"Not graded as things stand: {some(new)}. {again}")
        if record.facts.checks != checks_digest(lab):
            raise LabkitError(
                f"The checks or solution of {lab.name} changed after grading. {again}"
            )
        return compute_grades(course, lab, record, placements, options or Options())


def compute_grades(
    course: Course, lab: Lab, record: Record, placements: dict[str, Placement], options: Options
) -> LabGrades:
    """Run what the cache lacks, take in the marks, and say what that changed."""
    works: dict[str, Callable[[], Work]] = {}
    for placement in placements.values():
        folder = record.folder / placement.digest
        works[placement.digest] = partial(stored_work, folder) if placement.counts else Work
    secrets = options.secrets
    if secrets is not None:
        secrets = [course.folder, *secrets, *([course.exchange.parent] if course.exchange else [])]
    with claim_report(lab, course.reports(lab.name), is_ours=True) as report:
        checks = checks_digest(lab)
        results = results_of(lab, works, report.path, secrets, options.workers, options.retry)
        outcomes = {student: results.outcomes[one.digest] for student, one in placements.items()}
        checked = {student: outcome.result for student, outcome in outcomes.items()}
        grades, marking = _with_marks(course, lab.name, record, placements, checked, options)
        record.facts.checks, record.facts.graded = checks, sorted(works)
        record.save()
        present = {student: one for student, one in placements.items() if one.counts}
        formgrader.list_lab(course.folder, lab.name)
        formgrader.show_only(course.folder, lab.name, present)
        for student, placement in present.items():
            result, picture = checked[student], outcomes[student].thumbnail
            formgrader.show_work(course.folder, student, result, picture, placement.time)
        everyone = [Graded(grade, outcomes[grade.student.id]) for grade in grades]
        write_report(report, lab, everyone, results.cache)
    return LabGrades(placements, everyone, results, marking)


def _with_marks(
    course: Course,
    lab: str,
    record: Record,
    placements: Mapping[str, Placement],
    results: Mapping[str, Result],
    options: Options,
) -> tuple[list[Grade], MarkingState]:
    """Read the marks and write the scores, in one transaction."""
    from autograder.gradebook.book import open_book

    def version_at(student: str, time: datetime | None) -> str:
        placement = placements.get(course.student_id(student))
        if placement and placement.time != time:
            return ""  # the mark is for an earlier handin
        counts = placement.counts.version if placement and placement.counts else ""
        return record.facts.marked_before_record.get(student, counts)

    unknown, teams = holds_on_work(course, lab, record, placements), teammates(placements)
    confirmed = {member for student in options.confirmed for member in teams.get(student, [])}
    with open_book(course.gradebook, course.id, lab) as book:
        if book.revision < record.facts.marks_revision and not options.forget_marks:
            raise LabkitError(
                f"{course.gradebook} was deleted, emptied or put back to an older copy, and manual "
                f"marks for {lab} may be lost. Restore it or, to go on with what it has, run: "
                f"labkit grade {lab} --forget-marks"
            )
        before = book.scores()
        placed = place_marks(course, book.marks(version_at), placements, results, confirmed)
        marking = MarkingState(placed.kept, book.taken, placements, results, record.salt)
        if options.add_marks:
            options.add_marks(marking)
        grades, rows = [], []
        for student, placement in placements.items():
            team = team_marks(student, teams.get(student, []), placed.kept)
            hold = unknown.get(student) or hold_on_marks(lab, placement, team)
            grade = _grade(course, placement, results[student], team.marks, hold)
            grades.append(replace(grade, repair=repair_of(record, placement)))
            if placement.counts:
                version, deadline = placement.counts.version, course.deadline(lab, student)
                own = placed.kept[student]
                rows.append(Row(grades[-1], version, placement.time, deadline, own, team.marks))
        if placed.losses:
            backup = f"gradebook-{datetime.now(course.zone):%Y%m%d-%H%M%S-%f}.db"
            write_file(course.folder / backup, book.original, durable=True)
            placed.notices.extend([*placed.losses, f"The gradebook as it was is in {backup}."])
        students = [placement.student for placement in placements.values()]
        most = {step.name: step.max_score for grade in grades[:1] for step in grade.steps}
        book.write(students, most, course.due.get(lab), rows, placed.parked, course.student_id)
        after = book.scores()
    record.facts.marks_revision = book.revision
    changes = [] if options.add_marks else changed_scores(placements, before, after)
    for line in (*changes, *placed.notices, *flagged_marks(lab, rows)):
        echo(line)
    return grades, marking


def _grade(
    course: Course,
    placement: Placement,
    result: Result,
    marks: Mapping[str, ManualMark],
    hold: Hold | None,
) -> Grade:
    deadline, time = course.deadline(result.lab, placement.student.id), placement.time

    def late_penalty(earned: float) -> Adjustment | None:
        if not deadline or not time:
            return None
        days = course.late.days_late(deadline, time)
        penalty = course.late.penalty(days, earned, result.max_score)
        times = f"Due {course.clock(deadline)}. Handed in {course.clock(time)}."
        return Adjustment(f"{counted(days, 'day')} late", -penalty, times) if penalty > 0 else None

    if hold and not placement.counts:  # their steps are not known to be 0
        result = replace(
            result, steps=[replace(step, status="not graded") for step in result.steps]
        )
    return grade_of(placement.student, result, marks, late_penalty, hold, placement.remarks)
