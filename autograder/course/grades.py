"""From a lab's record to everyone's Grade, and on to the gradebook and the report."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from autograder.course.collect import uncollected
from autograder.course.course import ROSTER, Course
from autograder.course.marks import place_marks, team_marks
from autograder.course.open_lab import open_lab
from autograder.course.placement import Placement, may_be_from, teammates
from autograder.course.record import Record, stored_work
from autograder.exchange.course_side import Unreachable
from autograder.files.atomic import write_file
from autograder.gradebook import formgrader
from autograder.gradebook.rows import Row, Scores, StoredMark, is_same_work
from autograder.grading.cache import checks_digest
from autograder.grading.class_report import Graded, claim_report, write_report
from autograder.grading.results import Results, results_of
from autograder.model.errors import LabkitError
from autograder.model.grade import Adjustment, Grade, Hold, grade_of
from autograder.model.lab import Lab
from autograder.model.result import Result
from autograder.report.terminal import echo
from autograder.report.text import counted, natural_order, points, some
from autograder.submissions.work import Work


class Options(NamedTuple):
    secrets: Sequence[Path] | None = ()  # besides the course; None runs programs unconfined
    workers: int | None = None
    retry: bool = False
    confirmed: Collection[str] = ()  # the students whose marks stand for their work as it is now
    forget_marks: bool = False  # go on, although the gradebook has lost the lab


class LabGrades(NamedTuple):
    placements: dict[str, Placement]
    everyone: list[Graded]
    results: Results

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


def grades_to_send(course: Course, lab: Lab) -> LabGrades:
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
        return compute_grades(course, lab, record, placements, Options())


def compute_grades(
    course: Course, lab: Lab, record: Record, placements: dict[str, Placement], options: Options
) -> LabGrades:
    """Run what the cache lacks, take in the marks, and say what that changed."""
    works = {
        placement.digest: partial(stored_work, record.folder / placement.digest)
        if placement.counts
        else partial(Work)
        for placement in placements.values()
    }
    secrets = options.secrets
    if secrets is not None:
        secrets = [course.folder, *secrets, *([course.exchange.parent] if course.exchange else [])]
    with claim_report(lab, course.reports(lab.name), is_ours=True) as report:
        checks = checks_digest(lab)
        results = results_of(lab, works, report.path, secrets, options.workers, options.retry)
        outcomes = {student: results.outcomes[one.digest] for student, one in placements.items()}
        checked = {student: outcome.result for student, outcome in outcomes.items()}
        grades = _with_marks(course, lab.name, record, placements, checked, options)
        record.facts.checks, record.facts.graded = checks, sorted(works)
        record.facts.is_in_gradebook = True
        record.save()
        present = {student: one for student, one in placements.items() if one.counts}
        formgrader.list_lab(course.folder, lab.name)
        formgrader.show_only(course.folder, lab.name, present)
        for student, placement in present.items():
            result, picture = checked[student], outcomes[student].thumbnail
            formgrader.show_work(course.folder, student, result, picture, placement.time)
        everyone = [Graded(grade, outcomes[grade.student.id]) for grade in grades]
        write_report(report, lab, everyone, results.cache)
    return LabGrades(placements, everyone, results)


def _with_marks(
    course: Course,
    lab: str,
    record: Record,
    placements: Mapping[str, Placement],
    results: Mapping[str, Result],
    options: Options,
) -> list[Grade]:
    """Read the marks and write the scores, in one transaction."""
    from autograder.gradebook.book import open_book

    def version_at(student: str, time: datetime | None) -> str:
        placement = placements.get(course.student_id(student))
        if placement and placement.time != time:
            return ""  # the mark is for an earlier handin
        counts = placement.counts.version if placement and placement.counts else ""
        return record.facts.marked_before_record.get(student, counts)

    unknown, teams = _unknowns(course, lab, record, placements), teammates(placements)
    confirmed = {member for student in options.confirmed for member in teams.get(student, [])}
    with open_book(course.gradebook, course.id, lab) as book:
        if record.facts.is_in_gradebook and not (book.has_lab or options.forget_marks):
            raise LabkitError(
                f"{course.gradebook} was deleted or emptied, and any manual marks for {lab} went "
                "with it. Restore it from a backup or, to go on without them, run: "
                f"labkit grade {lab} --forget-marks"
            )
        before = book.scores()
        placed = place_marks(course, book.marks(version_at), placements, results, confirmed)
        grades, rows = [], []
        for student, placement in placements.items():
            marks, sources, disputed = team_marks(student, teams.get(student, []), placed.kept)
            hold = unknown.get(student) or _hold_on_marks(lab, placement, sources, disputed)
            result = results[student]
            if hold and not placement.counts:
                steps = [replace(step, status="not graded") for step in result.steps]
                result = replace(result, steps=steps)
            penalty = partial(_late_penalty, course, lab, placement, result.max_score)
            grade = grade_of(placement.student, result, marks, penalty, hold, placement.remarks)
            grades.append(grade)
            if placement.counts:
                version, deadline = placement.counts.version, course.deadline(lab, student)
                rows.append(
                    Row(grade, version, placement.time, deadline, placed.kept[student], marks)
                )
        if placed.losses:
            backup = f"gradebook-{datetime.now(course.zone):%Y%m%d-%H%M%S-%f}.db"
            write_file(course.folder / backup, book.original, durable=True)
            placed.notices.extend([*placed.losses, f"The gradebook as it was is in {backup}."])
        students = [placement.student for placement in placements.values()]
        most = {step.name: step.max_score for grade in grades[:1] for step in grade.steps}
        book.write(
            students, most, course.due.get(lab), rows, lambda id: course.student_id(id) != id
        )
        after = book.scores()
    for line in (*_changes(placements, before, after), *placed.notices, *_cautions(lab, rows)):
        echo(line)
    return grades


def _unknowns(
    course: Course, lab: str, record: Record, placements: Mapping[str, Placement]
) -> dict[str, Hold]:
    """Those who may have work that labkit has not seen, or has not placed."""
    strangers = [one.counts for one in placements.values() if one.is_stranger and one.counts]
    advice = (
        f"Correct {ROSTER}, or say whose it is: labkit grade {lab} --match WORK=ID. "
        "If it is nobody's, delete its folder in submitted/."
    )
    holds = {
        student: Hold("unmatched work may be theirs", advice)
        for student, one in placements.items()
        if not one.counts and any(may_be_from(arrival, one.student) for arrival in strangers)
    }
    try:
        hold = Hold("not collected", f"Not graded until you run `labkit collect {lab}`.")
        return holds | dict.fromkeys(uncollected(course, lab, record), hold)
    except Unreachable as problem:
        return dict.fromkeys(placements, Hold("the exchange cannot be reached", str(problem)))


def _hold_on_marks(
    lab: str, placement: Placement, marks: Sequence[StoredMark], disputed: Sequence[str]
) -> Hold | None:
    version = placement.counts.version if placement.counts else ""
    stale = sorted({mark.step for mark in marks if not is_same_work(mark.version, version)})
    if stale:
        advice = (
            "Change each such mark in formgrader or, if it still stands, press Resolve or run: "
            f"labkit grade {lab} --confirm ID"
        )
        detail = f"Your mark in {', '.join(stale)} was given for an earlier version."
        return Hold("work changed under a mark", advice, detail)
    if disputed:
        advice = "Give this member a mark of their own in formgrader."
        return Hold("teammates' marks differ", advice, f"They differ in {', '.join(disputed)}.")
    return None


def _late_penalty(
    course: Course, lab: str, placement: Placement, most: float, earned: float
) -> Adjustment | None:
    deadline = course.deadline(lab, placement.student.id)
    if not deadline or not placement.time:
        return None
    days = course.late.days_late(deadline, placement.time)
    penalty = course.late.penalty(days, earned, most)
    times = f"Due {course.clock(deadline)}. Handed in {course.clock(placement.time)}."
    return Adjustment(f"{counted(days, 'day')} late", -penalty, times) if penalty > 0 else None


def _cautions(lab: str, rows: Sequence[Row]) -> Iterator[str]:
    for row in rows:
        steps = [step for step, mark in row.marks.items() if mark.is_flagged]
        if steps and not row.grade.hold:
            student = row.grade.student.id
            yield (
                f"Your mark for {student} in {', '.join(steps)} still counts, but its automatic "
                f"score has changed since. Change it, or run: "
                f"labkit grade {lab} --confirm {student}"
            )


def _changes(
    placements: Mapping[str, Placement], before: Mapping[str, Scores], after: Mapping[str, Scores]
) -> list[str]:
    """Whose scores are not what the gradebook had, before and after."""
    lines = []
    for student in sorted({*before, *after}, key=natural_order):
        old, new = before.get(student), after.get(student)
        if old != new:
            who = placements[student].student if student in placements else student
            totals = [_number(one.total) if one else "nothing handed in" for one in (old, new)]
            why = f"  ({', '.join(_causes(old, new))})" if old and new else ""
            lines.append(f"  {who}: {totals[0]} -> {totals[1]}{why}")
    return ["Scores that changed:", *lines] if before and lines else []


def _causes(old: Scores, new: Scores) -> Iterator[str]:
    for step in sorted({*old.steps, *new.steps}):
        was = _number(old.steps[step]) if step in old.steps else "no such step"
        now = _number(new.steps[step]) if step in new.steps else "no such step"
        if was != now:
            yield f"{step} {was} -> {now}"
    if old.penalty != new.penalty:
        yield f"late penalty {points(old.penalty)} -> {points(new.penalty)}"


def _number(score: float | None) -> str:
    return "no score" if score is None else str(points(score))
