"""Finds the people, and the place for their grades, in a sheet that an LMS wrote."""

import re
from pathlib import Path

from msgspec import Struct

from autograder.course.matching import Person
from autograder.course.roster import KEY_HEADINGS, key_in, name_in
from autograder.course.sheet import Row, Sheet, plain, read_sheet
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab

_CANVAS_STARTS = (["student", "id"], ["lastname", "firstname", "id"])
# What Canvas, Blackboard and Brightspace put after an assignment's title.
_AFTER_TITLE = re.compile(r" \(\d+\)$| \[Total Pts:.*| (Points )?Grade <.*", re.DOTALL)
_MOST_IN_HEADING = re.compile(r"(?:Total Pts:(?: up to)?|MaxPoints:) *(\d[\d.,]*)")
_MOST = re.compile(r"(max(imum)?)?(points|grade|score)(possible)?|outof")
_PARTICIPANT = re.compile(r"\D+?(\d+)")
_NUMBER = re.compile(r"\d[\d.,\s']*")
_CLOSED = {
    "ex": "excused",
    "excused": "excused",
    "exempt": "excused",
    "na": "not assigned, or anonymous",
}


class Slot(Struct, frozen=True):
    """One student's cell."""

    person: Person  # labelled by the row's line
    row: Row
    closed: str = ""  # why it must stay as it is


class GradeSheet(Struct, frozen=True):
    platform: str  # "canvas", "moodle" or "sheet"
    sheet: Sheet
    column: int
    most: str  # the LMS's full marks, as it wrote them; empty if it did not
    slots: list[Slot]

    def __post_init__(self) -> None:
        if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", self.most):
            raise LabkitError(
                f"In {self.sheet.path} the maximum, {self.most}, can be read in two ways. "
                "Write it with no thousands separator, and at most two decimals."
            )


def number_in(cell: str) -> float | None:
    """As Canvas reads it: the last point or comma is the decimal one."""
    if not _NUMBER.fullmatch(cell):
        return None
    *whole, last = re.split(r"[.,]", re.sub(r"[\s']", "", cell))
    return float(f"{''.join(whole)}.{last}" if whole else last)


def read_canvas(path: Path, lab: Lab, heading: str = "") -> GradeSheet:
    def is_header(cells: list[str]) -> bool:
        return any(cells[: len(start)] == start for start in _CANVAS_STARTS)

    sheet = read_sheet(
        path, is_header, "the headings Student and ID. In Canvas, use Grades, Export"
    )
    number = 1 if plain(sheet.header.cell(0)) == "student" else 2
    keys = [number, sheet.column("SIS User ID"), sheet.column("SIS Login ID")]
    column = _column_for(sheet, lab, heading, keys)
    most, rows = _points_row(sheet, column)
    slots = []
    for row in rows:
        if any(map(row.cell, keys)):
            lms_id = row.cell(number).partition(".")[0]  # a spreadsheet may have added .00
            name, account = ", ".join(row.cells[:number]), lms_id if lms_id.isdigit() else ""
            person = Person(str(row.line), name, account, tuple(map(row.cell, keys)))
            slots.append(Slot(person, row, _CLOSED.get(plain(row.cell(column)), "")))
    return GradeSheet("canvas", sheet, column, most, slots)


def read_any(path: Path, lab: Lab, heading: str = "") -> GradeSheet:
    """Any sheet that says who is who under the headings that a roster may have."""
    known = {*map(plain, KEY_HEADINGS), "name", "fullname", "studentname", "student", "lastname"}
    wanted = "a heading that says who is who, such as username, email or name"
    sheet = read_sheet(path, lambda headings: not known.isdisjoint(headings), wanted)
    keys = [sheet.column(key) for key in KEY_HEADINGS]
    column = _column_for(sheet, lab, heading, keys)
    most, rows = _points_row(sheet, column)
    in_heading = _MOST_IN_HEADING.search(sheet.header.cell(column))
    if in_heading:
        most = in_heading[1]
    elif not most and "max" in plain(sheet.header.cell(column + 1)):
        most = next((row.cell(column + 1) for row in rows if row.cell(column + 1)), "")
    slots = []
    for row in rows:
        person = Person(
            str(row.line), name_in(sheet, row), "", tuple(key_in(row, at) for at in keys)
        )
        if person.name or any(person.keys):
            slots.append(Slot(person, row, _CLOSED.get(plain(row.cell(column)), "")))
    return GradeSheet("sheet", sheet, column, most, slots)


def _column_for(sheet: Sheet, lab: Lab, heading: str, keys: list[int | None]) -> int:
    """The one with this heading or, with none given, the one whose whole title is the lab's."""
    headings = sheet.header.cells
    wanted = {plain(heading)} if heading else {plain(lab.name), plain(lab.settings.title)}
    titles = {
        at: _AFTER_TITLE.sub("", cell)
        for at, cell in enumerate(headings)
        if cell and at not in keys
    }
    found = [at for at in titles if plain(headings[at]) in wanted]
    found = found or [at for at, title in titles.items() if plain(title) in wanted]
    if len(found) != 1:
        assignments = [at for at, title in titles.items() if title != headings[at]]
        choices = "; ".join(headings[at] for at in found or assignments or titles) or "none"
        raise LabkitError(
            f"I cannot tell which column of {sheet.path} is for {heading or lab.name}. "
            f'Name it with --column "HEADING". The columns there: {choices}.'
        )
    return found[0]


def _points_row(sheet: Sheet, column: int) -> tuple[str, list[Row]]:
    """The column's full marks, if a row gives them, and the other rows."""
    most, rows = "", []
    for row in sheet.rows:
        if any(_MOST.fullmatch(plain(cell)) for cell in row.cells[:column]):
            most = row.cell(column)
            if most and number_in(most) is None:
                raise sheet.mistake(row, f"{most!r} is not a number of points.")
        else:
            rows.append(row)
    return most, rows


def read_moodle(path: Path, heading: str = "") -> GradeSheet:
    """Its headings are translated, but its columns keep their order."""
    where = "In the assignment, use Download grading worksheet"
    sheet = read_sheet(path, _is_moodle_header, f"a Moodle worksheet's headings. {where}")
    if not sheet.rows:
        raise LabkitError(f"{path} lists no students.")
    numbers = {}
    for row in sheet.rows:
        found = _PARTICIPANT.fullmatch(row.cell(0))
        if not found:
            problem = f"{row.cell(0)!r} is not an identifier such as Participant 17."
            raise sheet.mistake(row, f"{problem} {where}.")
        numbers[row.line] = found[1]
    column = _moodle_column(sheet, heading)
    changeable, slots = sheet.column("Grade can be changed"), []
    for row in sheet.rows:
        keys = tuple(cell for cell in row.cells[2:column] if " " not in cell)
        person = Person(str(row.line), row.cell(1), numbers[row.line], keys)
        slots.append(Slot(person, row, "locked" if plain(row.cell(changeable)) == "no" else ""))
    return GradeSheet("moodle", sheet, column, sheet.rows[0].cell(column + 1), slots)


def _is_moodle_header(cells: list[str]) -> bool:
    return len(cells) >= 5 and all(cells[:5]) and not any(map(str.isdigit, cells[0]))


def _moodle_column(sheet: Sheet, heading: str) -> int:
    """The grade comes just before the maximum, which is the same number in every row."""

    def cells(column: int) -> set[str]:
        return {row.cell(column) for row in sheet.rows}

    def may_be_grade(column: int) -> bool:
        is_numbers = all(number_in(cell) is not None for cell in cells(column) - {""})
        return is_numbers and all(cell and number_in(cell) is None for cell in cells(column + 2))

    def has_one_maximum(column: int) -> bool:
        maximums = set(map(number_in, cells(column + 1)))
        return len(maximums) == 1 and all(maximums)

    named = sheet.column(heading or "Grade")
    if named is not None:
        found, first = [named], sheet.rows[0].cell(named + 1)
        for row in sheet.rows:
            most = row.cell(named + 1)
            if number_in(first) and number_in(most) != number_in(first):
                raise sheet.mistake(
                    row, f"the maximum grade is {most!r} here, but {first!r} above."
                )
    elif heading:
        raise sheet.mistake(sheet.header, f"no column is headed {heading!r}.")
    else:
        found = list(filter(may_be_grade, range(2, len(sheet.header.cells))))
    found = list(filter(has_one_maximum, found))
    if not found:
        raise LabkitError(
            f"{sheet.path} has no column of grades followed by one maximum grade. "
            "The assignment must be graded in points, not on a scale."
        )
    if len(found) > 1:
        raise LabkitError(
            f'I cannot tell which column of {sheet.path} is the grade. Give --column "HEADING".'
        )
    return found[0]
