"""`labkit export`: the grades as a table of our own, or in the instructor's own sheet."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from autograder.course.entrants import Entrant, who
from autograder.course.lms_sheets import GradeSheet, Slot, number_in
from autograder.course.matching import Person, match
from autograder.course.roster import Student
from autograder.grading import cache
from autograder.grading.lms import Lms
from autograder.model.errors import LabkitError
from autograder.report.classroom import natural_order
from autograder.report.files import Cell, csv_text
from autograder.report.summary import Summary
from autograder.report.text import points


class Grade(Struct, frozen=True):
    student: Student
    person: Person
    summary: Summary
    has_work: bool

    @property
    def who(self) -> str:
        return who(self.student)


class Filled(Struct):
    content: bytes = b""
    count: int = 0
    notes: dict[str, list[str]] = {}  # people, under a heading
    omitted: dict[str, list[str]] = {}  # likewise, those whose grade did not get there


class _Results(Struct):
    lab: str
    students: dict[str, Any]


def grades_of(
    entrants: Mapping[str, Entrant], summaries: Mapping[str, Summary], lms: Lms = ""
) -> list[Grade]:
    return [
        Grade(each.student, each.person(lms), summaries[student], each.has_work)
        for student, each in sorted(entrants.items(), key=lambda item: natural_order(item[0]))
    ]


def grades_in_report(folder: Path, lab: str) -> list[Grade]:
    """From a report that was made outside a course."""
    again = f"Run `labkit grade {lab} SUBMISSIONS`, or name its report with --report."
    try:
        results = msgspec.json.decode((folder / "results.json").read_bytes(), type=_Results)
    except (OSError, ValueError, msgspec.DecodeError):
        raise LabkitError(f"There is no course here, and no report in {folder}. {again}") from None
    if results.lab != lab:
        raise LabkitError(f"{folder} holds the grades of {results.lab}. {again}")
    grades = []
    for student in results.students:
        if not (entry := cache.load(folder, student)):
            raise LabkitError(f"The result of {student} has gone from {folder}. {again}")
        name = entry.summary.name  # only an LMS's download gives one
        person = Person(student, name or student, keys=(student,))
        if name:
            person = Person(student, name, student if student.isdigit() else "")
        grades.append(Grade(Student(student, name), person, entry.summary, True))
    return grades


def table(labs: Mapping[str, Sequence[Grade]]) -> str:
    """A row for each student and a column for each lab. A grader error leaves blanks."""
    by_lab = {lab: {each.student.id: each for each in grades} for lab, grades in labs.items()}
    students = {each.student.id: each.student for grades in labs.values() for each in grades}
    most = sum(grades[0].summary.max_score for grades in labs.values() if grades)
    rows: list[list[Cell]] = [["student", "name", "email", *labs, "total", "max_total", "remarks"]]
    for student in sorted(students.values(), key=lambda each: natural_order(each.id)):
        mine = {lab: grades.get(student.id) for lab, grades in by_lab.items()}
        totals = [grade.summary.total if grade else 0 for grade in mine.values()]
        total = None if None in totals else sum(filter(None, totals))
        remarks = [f"{lab}: {remark}" for lab, it in mine.items() for remark in _remarks(it)]
        rows.append(
            [student.id, student.name, student.email, *totals, total, most, "; ".join(remarks)]
        )
    text = csv_text(rows)
    return text if text.isascii() else "\ufeff" + text  # Excel needs the mark to read accents


def _remarks(grade: Grade | None) -> list[str]:
    if not grade or not grade.has_work:
        return ["nothing handed in"]
    return [*["grader error"] * (grade.summary.total is None), *grade.summary.remarks]


def fill(target: GradeSheet, grades: Sequence[Grade], zero_missing: bool) -> Filled:
    slots = {slot.person.label: slot for slot in target.slots}
    matches = match([each.person for each in grades], [each.person for each in target.slots])
    filled, changes = Filled(), {}

    def note(heading: str, person: str) -> None:
        filled.notes.setdefault(heading, []).append(person)

    for grade in grades:
        total = grade.summary.total
        if not (found := matches.get(grade.person.label)):
            if grade.has_work:
                filled.omitted.setdefault("Not matched to one row", []).append(grade.who)
            continue
        slot = slots.pop(found.label)
        old = slot.row.cell(target.column)
        if slot.closed:
            note(f"Left as they were ({slot.closed})", grade.who)
        elif total is None:
            filled.omitted.setdefault("No score, because of a grader error", []).append(grade.who)
        elif not grade.has_work and (old or not zero_missing):
            note("Left as they were (nothing handed in)", grade.who)
        else:
            value = _scaled(total, grade.summary.max_score, target.most)
            if target.most and value > target.most and not target.takes_extra_credit:
                note("Cut to the maximum, as Moodle ignores more", f"{grade.who} had {value}")
                value = points(target.most)
            if found.by_name:
                note("Matched by name alone", f"{grade.who} as {_where(slot)}")
            filled.count += 1
            if number_in(old) != value:
                text = str(value).replace(".", target.decimal_mark)
                changes[slot.row.line, target.column] = text
                if old:
                    note("Replaced the grade that was there", f"{grade.who} {old} -> {text}")
    for slot in slots.values():
        note("Rows that I have no grade for", _where(slot))
    filled.content = target.sheet.filled(changes)
    return filled


def _scaled(total: float, ours: float, theirs: float | None) -> float:
    return points(total * theirs / ours if theirs and ours else total)


def _where(slot: Slot) -> str:
    return f"{slot.person.name} (line {slot.row.line})"
