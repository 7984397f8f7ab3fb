"""`labkit grade` inside a course."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from autograder.course.course import ROSTER, Course
from autograder.course.grades import LabGrades, Options, compute_grades, require_nbgrader
from autograder.course.intake import add_choice, add_download, add_matches
from autograder.course.open_lab import open_lab
from autograder.course.record import Withdrawal
from autograder.grading.class_report import claim_report, tell_outcome
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.report.terminal import echo
from autograder.report.text import counted, some
from autograder.submissions.arrival import Arrival


class Decisions(NamedTuple):
    matches: Mapping[str, list[str]]  # the students for each name of some work
    chosen: Sequence[str]  # the versions that count
    withdraws: bool  # the download was given by mistake


def grade_in_course(
    course: Course,
    lab: Lab,
    download: Path | None,
    decisions: Decisions,
    copy: Path | None,
    options: Options,
) -> None:
    """Add the download and the decisions to the record, and grade all that it holds."""
    require_nbgrader()
    out = course.reports(lab.name)
    for student in options.confirmed:
        if not course.submitted(lab.name, student).is_dir():
            raise LabkitError(f"{student} has no work for {lab.name}, so no mark to confirm.")
    with open_lab(course, lab.name) as opened:
        record = opened.record
        new = (
            add_download(course, lab, record, download, copy or out, decisions.matches)
            if download
            else []
        )
        if decisions.withdraws:
            record.facts.decisions += [Withdrawal(arrival.version) for arrival in new]
            new = []
        add_matches(course, lab.name, record, decisions.matches, new)
        for version in decisions.chosen:
            add_choice(course, lab.name, record, version)
        if not record.facts.arrivals:
            advice = f"Give your LMS's download: labkit grade {lab.name} DOWNLOAD"
            if course.exchange:
                advice = f"Run `labkit collect {lab.name}` first."
            raise LabkitError(f"There is no work for {lab.name} in submitted/. {advice}")
        graded = compute_grades(course, lab, record, opened.save(), options)
    for line in _to_look_at(course, lab.name, graded, new):
        echo(line)
    if copy and copy.resolve() != out:
        with claim_report(lab, copy):
            shutil.copytree(out, copy, dirs_exist_ok=True)
    tell_outcome(lab, graded.everyone, graded.results, out / "index.html")


def _to_look_at(
    course: Course, lab: str, graded: LabGrades, new: Sequence[Arrival]
) -> Iterator[str]:
    late, zeros, strangers, counting = [], [], [], set()
    for grade in graded.grades:
        placement = graded.placements[grade.student.id]
        if placement.counts:
            counting.add(placement.counts.version)
            if placement.counts in new or placement.rivals:  # their other attempts need no word
                counting |= {arrival.version for arrival in placement.arrivals}
            if placement.counts.is_late:
                late.append(grade.student)
            if grade.total == 0 and not grade.problem:
                zeros.append(grade.student)
            if placement.is_stranger:
                strangers.append(grade.student)
    unused = dict.fromkeys(one.short_version for one in new if one.version not in counting)
    if unused:
        yield f"Not counted, as it is older, empty or withdrawn: {', '.join(unused)}"
        yield f"  To make one count: labkit grade {lab} --use VERSION"
    if course.teams.get(lab):
        largest = max(course.teams[lab].values(), key=len)
        yield f"{counted(len(course.teams[lab]), 'team')}. The largest is {some(largest)}."
    if late:
        yield f"Late by the LMS's flag, with any penalty left to it: {some(late, len(late))}"
    if zeros:
        yield f"Handed in, but scored 0: {some(zeros, len(zeros))}"
    if strangers:
        yield f"Graded, but not matched to anyone in {ROSTER}: {some(strangers, len(strangers))}"
        yield f"  Correct the roster, or run: labkit grade {lab} --match {strangers[0].id}=ID"
