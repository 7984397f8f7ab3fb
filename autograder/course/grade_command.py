"""`labkit grade` inside a course."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from autograder.course.course import ROSTER, Course
from autograder.course.grades import LabGrades, Options, compute_grades, require_nbgrader
from autograder.course.intake import add_download, add_matches
from autograder.course.open_lab import open_lab
from autograder.course.record import Record
from autograder.grading.class_report import claim_report, tell_outcome
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.report.terminal import echo
from autograder.submissions.arrival import Arrival


def grade_in_course(
    course: Course,
    lab: Lab,
    download: Path | None,
    matches: Mapping[str, list[str]],
    copy: Path | None,
    options: Options,
) -> None:
    """Add the download and the matches to the record, and grade all that it holds."""
    require_nbgrader()
    out = course.reports(lab.name)
    for student in options.confirmed:
        if not course.submitted(lab.name, student).is_dir():
            raise LabkitError(f"{student} has no work for {lab.name}, so no mark to confirm.")
    with open_lab(course, lab.name) as opened:
        record = opened.record
        new = add_download(course, lab, record, download, copy or out) if download else []
        add_matches(course, lab.name, record, matches, new)
        if not record.facts.arrivals:
            advice = f"Give your LMS's download: labkit grade {lab.name} DOWNLOAD"
            if course.exchange:
                advice = f"Run `labkit collect {lab.name}` first."
            raise LabkitError(f"There is no work for {lab.name} in submitted/. {advice}")
        graded = compute_grades(course, lab, record, opened.save(), options)
    for line in _to_look_at(lab.name, record, graded, new):
        echo(line)
    if copy and copy.resolve() != out:
        with claim_report(lab, copy):
            shutil.copytree(out, copy, dirs_exist_ok=True)
    tell_outcome(lab, graded.everyone, graded.results, out / "index.html")


def _to_look_at(
    lab: str, record: Record, graded: LabGrades, new: Sequence[Arrival]
) -> Iterator[str]:
    outdated, late, zeros, strangers = [], [], [], []
    given = {arrival.version for arrival in new}
    for grade in graded.grades:
        placement, who = graded.placements[grade.student.id], str(grade.student)
        if placement.counts:
            was_given = any(arrival.version in given for arrival in placement.arrivals)
            if was_given and placement.counts.version not in given:
                outdated.append(who)
            if placement.counts.is_late:
                late.append(who)
            if grade.total == 0 and not grade.problem:
                zeros.append(who)
            if placement.is_stranger:
                strangers.append(who)
    standing = {arrival.key for arrival in record.standing()}
    withdrawn = sorted({arrival.key for arrival in record.facts.arrivals} - standing)
    lists = {
        "Kept later work than this download has": outdated,
        "Withdrawn, until you name its student with --match": withdrawn,
        "Late by the LMS's flag, with any penalty left to it": late,
        "Handed in, but scored 0": zeros,
        f"Graded, but not matched to anyone in {ROSTER}": strangers,
    }
    yield from (f"{heading}: {', '.join(names)}" for heading, names in lists.items() if names)
    if strangers:
        example = strangers[0].partition(" ")[0]
        yield f"  Correct the roster, or run: labkit grade {lab} --match {example}=ID"
