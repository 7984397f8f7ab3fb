"""`labkit grade` inside a course."""

import shutil
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from autograder.course.collect import uncollected
from autograder.course.course import ROSTER, Course
from autograder.course.entrants import Entrant, entrants_of, who
from autograder.course.marks import Marks
from autograder.course.scores import (
    CHECKS_USED,
    Recorded,
    checks_digest,
    record,
    refresh,
    require_nbgrader,
)
from autograder.course.uploads import file_uploads
from autograder.grading.choosing import Chooser, own_names
from autograder.grading.classes import open_class
from autograder.grading.finding import find_handins
from autograder.grading.handin import Handin, read_work
from autograder.grading.progress import progress_bar
from autograder.grading.telling import tell_ignored, tell_outcome
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.report.classroom import natural_order
from autograder.report.files import write_file
from autograder.report.terminal import echo
from autograder.report.text import points

_SAMPLE = 25  # enough of a download to tell which lab it is for


def grade_in_course(
    course: Course,
    lab: Lab,
    download: Path | None,
    told: Mapping[str, str],
    copy: Path | None,
    workers: int | None,
    confined: bool,
) -> None:
    """`told` gives the roster's id for work that was not matched. The report is also `copy`."""
    require_nbgrader()
    out = course.reports(lab.name)
    handins = _arrivals(course, lab, download, copy) if download else []
    saved = download.stat().st_mtime if download else 0
    with open_class(lab, [], out):  # for its lock
        if outdated := file_uploads(course, lab.name, handins, told, saved):
            echo(f"Kept the work from a newer download than this one: {', '.join(outdated)}")
    entrants = entrants_of(course, lab.name)
    if not any(each.has_work for each in entrants.values()):
        advice = f"Give your LMS's download: labkit grade {lab.name} DOWNLOAD"
        if course.exchange:
            advice = f"Run `labkit collect {lab.name}` first."
        raise LabkitError(f"There is no work for {lab.name} in submitted/. {advice}")
    secrets = [course.folder, *filter(None, [download, course.exchange, copy])]
    with open_class(lab, [each.handin for each in entrants.values()], out) as graded:
        checks = checks_digest(lab)
        with progress_bar("Grading") as progress:
            graded.grade(secrets if confined else None, workers, progress)
        recorded = record(course, graded, entrants)
        write_file(out / CHECKS_USED, checks)
        for line in (*_changes(recorded), *_cautions(recorded), *_to_look_at(lab, recorded)):
            echo(line)
        if waiting := uncollected(course, lab.name):
            echo(f"Not graded until you run `labkit collect {lab.name}`: {', '.join(waiting)}")
        if len(missing := _listed(recorded, has_work=False)) > 10:  # the outcome names ten
            echo(f"All {len(missing)} who handed in nothing: {_named(missing)}")
        if copy and copy.resolve() != out:
            with open_class(lab, [], copy):
                shutil.copytree(out, copy, dirs_exist_ok=True)
        tell_outcome(graded, out / "index.html")


def refreshed(course: Course, lab: str) -> Recorded:
    """Before grades or pages go out: bring them up to date, and say what that changed."""
    recorded = refresh(course, lab)
    for line in (*_changes(recorded), *_cautions(recorded)):
        echo(line)
    return recorded


def _changes(recorded: Recorded) -> Iterator[str]:
    """Whose scores are not what the gradebook had, before and after."""
    before, after, lines = recorded.before, recorded.after, []
    for student in sorted({*before, *after}, key=natural_order) if before else ():
        old, new = before.get(student), after.get(student)
        causes = list(_causes(old, new)) if old and new else []
        if causes or _total(old) != _total(new):
            name = (
                who(recorded.entrants[student].student) if student in recorded.entrants else student
            )
            why = f"  ({', '.join(causes)})" if causes else ""
            lines.append(f"  {name}: {_total(old)} -> {_total(new)}{why}")
    if lines:
        yield "Scores that changed:"
        yield from lines


def _cautions(recorded: Recorded) -> Iterator[str]:
    yield from recorded.notices
    for student, marks in recorded.after.items():
        steps = marks.steps.items()
        if names := [name for name, it in steps if it.needs_attention and it.manual is not None]:
            yield (
                f"Your mark for {student} in {', '.join(names)} still counts, but the work or its "
                "automatic score has changed since. Change it, or press Resolve, in formgrader."
            )


def _named(entrants: list[Entrant]) -> str:
    return ", ".join(who(each.student) for each in entrants)


def _arrivals(course: Course, lab: Lab, download: Path, copy: Path | None) -> list[Handin]:
    place, submitted = download.resolve(), course.folder / "submitted"
    if place == submitted:
        return []
    if place.is_relative_to(submitted) or course.folder.is_relative_to(place):
        raise LabkitError(f"To grade what the course holds, run `labkit grade {lab.name}` alone.")
    found = find_handins(download, copy or course.reports(lab.name), own_names(lab))
    _refuse_another_labs(lab, download, found.handins)
    tell_ignored(found.ignored)
    return found.handins


def _refuse_another_labs(lab: Lab, download: Path, handins: list[Handin]) -> None:
    """Filing it would put everyone's real work aside. A few students' slips are only graded."""
    chooser, others = Chooser(lab), Counter[str]()
    for handin in handins[:_SAMPLE]:
        with suppress(OSError):  # reported when it is filed
            others[chooser.other_lab(read_work(handin))] += 1
    for other, count in others.items():
        if other and count > 1 and 2 * count > others.total():
            raise LabkitError(
                f"{download} holds work for {other}, not {lab.name}, so I changed nothing."
            )


def _listed(recorded: Recorded, has_work: bool) -> list[Entrant]:
    students = sorted(recorded.entrants, key=natural_order)
    return [
        each for each in map(recorded.entrants.__getitem__, students) if each.has_work == has_work
    ]


def _to_look_at(lab: Lab, recorded: Recorded) -> Iterator[str]:
    everyone = _listed(recorded, has_work=True)
    if late := [each for each in everyone if each.upload and "late" in each.upload.remarks]:
        yield f"Late by the LMS's flag, with any penalty left to it: {_named(late)}"
    scores = [(each, recorded.summaries[each.student.id]) for each in everyone]
    if zeros := [each for each, summary in scores if summary.total == 0 and not summary.problem]:
        yield f"Handed in, but scored 0: {_named(zeros)}"
    if strangers := [each for each in everyone if each.is_stranger]:
        yield f"Graded, but not matched to anyone in {ROSTER}: {_named(strangers)}"
    for each in [each for each in strangers if each.upload][:1]:
        yield f"  Correct the roster, or run: labkit grade {lab.name} --match {each.student.id}=ID"


def _causes(old: Marks, new: Marks) -> Iterator[str]:
    for name in dict.fromkeys([*sorted(old.steps), *sorted(new.steps)]):
        was, now = (
            _number(marks.steps[name].score) if name in marks.steps else "no such step"
            for marks in (old, new)
        )
        if was != now:
            yield f"{name} {was} -> {now}"
    if old.penalty != new.penalty:
        yield f"late penalty {points(old.penalty)} -> {points(new.penalty)}"


def _total(marks: Marks | None) -> str:
    return _number(marks.total) if marks else "nothing handed in"


def _number(score: float | None) -> str:
    return "grader error" if score is None else str(points(score))
