"""`labkit export`: the grades as a table of our own, or in the instructor's own sheet."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from autograder.course.grades import LabGrades
from autograder.course.matching import Person, ends_with_name, match, person_of
from autograder.course.sheet import plain, read_sheet
from autograder.lms.grade_sheets import GradeSheet, Slot, number_in
from autograder.model.errors import LabkitError
from autograder.model.grade import NOTHING, Student
from autograder.report.classroom import remarks_on
from autograder.report.tables import Cell, csv_text
from autograder.report.text import natural_order, points
from autograder.submissions.arrival import Arrival


class Line(NamedTuple):
    """What an export needs of one Grade."""

    student: Student
    total: float | None
    max_score: float
    remarks: list[str]  # with no total, the reason comes first
    sent: Sequence[Arrival]  # what they sent themselves, which says how a platform knows them
    has_work: bool


class Filled(NamedTuple):
    content: bytes
    grades: int  # how many went in
    notes: dict[str, list[str]]  # people, under a heading
    omitted: dict[str, list[str]]  # likewise, those whose grade did not get there


class _Results(msgspec.Struct):
    lab: str
    platform: str = ""


def lines_of(graded: LabGrades) -> list[Line]:
    return [
        Line(one.student, one.total, one.max_score, remarks_on(one), placement.own, one.has_work)
        for one, placement in zip(graded.grades, graded.placements.values(), strict=True)
    ]


def lines_in_report(folder: Path, lab: str) -> list[Line]:
    """From a report that was made outside a course."""
    again = f"Run `labkit grade {lab} SUBMISSIONS`, or name its report with --report."
    try:
        results = msgspec.json.decode((folder / "results.json").read_bytes(), type=_Results)
        sheet = read_sheet(folder / "grades.csv", lambda cells: cells[:2] == ["student", "name"])
        rows = [(row.cells, float(row.cell(2)) if row.cell(2) else None) for row in sheet.rows]
        most = float(sheet.rows[0].cell(3))
    except (OSError, ValueError, IndexError, msgspec.DecodeError, LabkitError):
        raise LabkitError(f"There is no course here, and no report in {folder}. {again}") from None
    if results.lab != lab:
        raise LabkitError(f"{folder} holds the grades of {results.lab}. {again}")
    lines = []
    for (student, name, *_, remarks), total in rows:
        sent = []
        if name and results.platform in ("canvas", ""):  # format 1 need not name the platform
            sent.append(Arrival("canvas", student, name))
        if name and results.platform in ("moodle", ""):
            sent.append(Arrival("moodle", student, name))
        lines.append(
            Line(Student(student, name), total, most, remarks.split("; "), sent, remarks != NOTHING)
        )
    return lines


def table(labs: Mapping[str, Sequence[Line]]) -> str:
    """A row for each student and a column for each lab. What is not known stays blank."""
    students = {line.student.id: line.student for lines in labs.values() for line in lines}
    by_lab = {lab: {line.student.id: line for line in lines} for lab, lines in labs.items()}
    most = sum(lines[0].max_score for lines in labs.values() if lines)
    rows: list[list[Cell]] = [["student", "name", "email", *labs, "total", "max_total", "remarks"]]
    for student in sorted(students.values(), key=lambda student: natural_order(student.id)):
        totals, remarks = [], []
        for lab, lines in by_lab.items():
            line = lines.get(student.id, Line(student, 0, 0, [NOTHING], [], False))
            totals.append(line.total)
            shown = [NOTHING.lower()] if line.remarks == [NOTHING] else filter(None, line.remarks)
            remarks += [f"{lab}: {remark}" for remark in shown]
        total = None if None in totals else sum(filter(None, totals))
        rows.append(
            [student.id, student.name, student.email, *totals, total, most, "; ".join(remarks)]
        )
    return csv_text(rows)


def slots_of(target: GradeSheet, lines: Sequence[Line]) -> dict[str, tuple[Slot, bool]]:
    """Each student's row, and whether it was found by name alone."""
    slots = {slot.person.label: slot for slot in target.slots}
    pairings = match(
        [_person(line, target) for line in lines], [slot.person for slot in target.slots]
    )
    return {student: (slots[pair.label], pair.by_name) for student, pair in pairings.items()}


def fill(target: GradeSheet, lines: Sequence[Line], zero_missing: bool) -> Filled:
    slots, most = slots_of(target, lines), number_in(target.most)
    # An LMS takes a point in any language, so a comma is written only where it wrote one.
    decimal_mark = "," if re.search(r",\d*$", target.most) else "."
    notes, omitted = defaultdict(list), defaultdict(list)
    changes, count = {}, 0
    for line in lines:
        who = str(line.student)
        if line.student.id not in slots:
            if line.has_work:
                omitted["Not matched to one row"].append(who)
            continue
        slot, by_name = slots[line.student.id]
        old = slot.row.cell(target.column)
        if slot.closed:
            notes[f"Left as they were ({slot.closed})"].append(who)
        elif line.total is None:
            omitted[f"No score yet, {line.remarks[0]}"].append(who)
        elif not line.has_work and (old or not zero_missing):
            notes["Left as they were (nothing handed in)"].append(who)
        else:
            value = points(line.total * most / line.max_score if most else line.total)
            if most and value > most and target.platform == "moodle":
                notes["Cut to the maximum, as Moodle ignores more"].append(f"{who} had {value}")
                value = points(most)
            if by_name:
                notes["Matched by name alone"].append(f"{who} as {_where(slot)}")
            count += 1
            if number_in(old) != value:
                text = changes[slot.row.line, target.column] = str(value).replace(".", decimal_mark)
                if old:
                    notes["Replaced the grade that was there"].append(f"{who} {old} -> {text}")
    used = {slot.row.line for slot, _ in slots.values()}
    for slot in target.slots:
        if slot.row.line not in used:
            notes["Rows that I have no grade for"].append(_where(slot))
    return Filled(target.sheet.filled(changes), count, notes, omitted)


def _person(line: Line, target: GradeSheet) -> Person:
    """The student as this sheet may know them."""
    person = person_of(line.student, target.platform)
    person = replace(person, name=person.name or line.student.id)  # a folder may bear their name
    for arrival in line.sent:
        is_number = arrival.platform == target.platform and arrival.id.isdigit()
        if is_number and not person.account:
            if target.platform == "canvas" or _is_participant(arrival, target):
                person = replace(person, account=arrival.id)
        elif arrival.platform not in ("canvas", "moodle"):
            person = replace(person, keys=person.keys + arrival.keys)
    return person


def _is_participant(arrival: Arrival, worksheet: GradeSheet) -> bool:
    """A Moodle download's number may be a group's, which some stranger also has."""
    holders = [slot for slot in worksheet.slots if slot.person.account == arrival.id]
    for slot in holders or worksheet.slots:  # with no holder, it is another assignment's worksheet
        is_blind = plain(slot.row.cell(0)) == plain(arrival.name) + arrival.id
        if is_blind or ends_with_name(arrival.name, slot.person.name):
            return True
    return False


def _where(slot: Slot) -> str:
    return f"{slot.person.name} (line {slot.row.line})"
