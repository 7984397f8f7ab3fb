"""Finds the people and the place for their grades in a sheet that Canvas or Moodle wrote."""

import re
from pathlib import Path

from msgspec import Struct

from autograder.course.matching import Person
from autograder.course.sheets import Row, Sheet, plain, read_sheet
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab

_CANVAS_STARTS = (["student", "id"], ["lastname", "firstname", "id"])
_CANVAS_ASSIGNMENT = re.compile(r"(.*) \(\d+\)", re.DOTALL)
_PARTICIPANT = re.compile(r"\D+?(\d+)")
_NUMBER = re.compile(r"\d[\d.,\s']*")


class Slot(Struct, frozen=True):
    """One student's cell."""

    person: Person  # labelled by the row's line
    row: Row
    closed: str = ""  # why it must stay as it is


class GradeSheet(Struct, frozen=True):
    sheet: Sheet
    column: int
    most: float | None  # the LMS's full marks
    decimal_mark: str
    slots: list[Slot]
    takes_extra_credit: bool


def number_in(cell: str) -> float | None:
    """As Canvas reads it: the last point or comma is the decimal one."""
    if not _NUMBER.fullmatch(cell):
        return None
    *whole, last = re.split(r"[.,]", re.sub(r"[\s']", "", cell))
    return float(f"{''.join(whole)}.{last}" if whole else last)


def read_canvas(path: Path, lab: Lab, heading: str = "") -> GradeSheet:
    wanted = "the headings Student and ID. In Canvas, use Grades, Export"
    sheet = read_sheet(
        path, lambda cells: any(cells[: len(it)] == it for it in _CANVAS_STARTS), wanted
    )
    column = _canvas_column(sheet, lab, heading)
    number = 1 if plain(sheet.header.cell(0)) == "student" else 2
    keys = [number, *map(sheet.column, ("SIS User ID", "SIS Login ID"))]
    most, slots = "", []
    for row in sheet.rows:
        if plain(row.cell(0)) == "pointspossible":
            most = row.cell(column)
            if most and number_in(most) is None:
                raise sheet.mistake(row, f"{most!r} is not a number of points.")
        elif any(map(row.cell, keys)):
            name = ", ".join(row.cells[:number])
            lms_id = row.cell(number).partition(".")[0]  # a spreadsheet may have added .00
            lms_id = lms_id if lms_id.isdigit() else ""
            person = Person(str(row.line), name, lms_id, tuple(map(row.cell, keys)))
            closed = {"ex": "excused", "na": "not assigned, or anonymous"}
            slots.append(Slot(person, row, closed.get(plain(row.cell(column)), "")))
    return GradeSheet(sheet, column, number_in(most) or None, _decimal_mark(most), slots, True)


def _canvas_column(sheet: Sheet, lab: Lab, heading: str) -> int:
    headings = sheet.header.cells
    parsed = {at: _CANVAS_ASSIGNMENT.fullmatch(cell) for at, cell in enumerate(headings)}
    titles = {at: plain(found[1]) for at, found in parsed.items() if found}
    names = set(filter(None, map(plain, [heading] if heading else [lab.name, lab.settings.title])))
    found = (
        [at for at, cell in enumerate(headings) if plain(cell) in names]
        or [at for at, title in titles.items() if title in names]
        or [at for at, title in titles.items() if any(name in title for name in names)]
    )
    if len(found) != 1:
        choices = "; ".join(headings[at] for at in found or titles) or "none"
        raise LabkitError(
            f"I cannot tell which column of {sheet.path} is for {heading or lab.name}. "
            f'Name it with --column "HEADING". The assignments there: {choices}.'
        )
    return found[0]


def read_moodle(path: Path, heading: str = "") -> GradeSheet:
    """Its headings are translated, but its columns keep their order."""
    where = "In the assignment, use Download grading worksheet"
    sheet = read_sheet(path, _is_moodle_header, f"a Moodle worksheet's headings. {where}")
    if not sheet.rows:
        raise LabkitError(f"{path} lists no students.")
    numbers = {}
    for row in sheet.rows:
        if not (found := _PARTICIPANT.fullmatch(row.cell(0))):
            problem = f"{row.cell(0)!r} is not an identifier such as Participant 17."
            raise sheet.mistake(row, f"{problem} {where}.")
        numbers[row.line] = found[1]
    column = _moodle_column(sheet, heading)
    changeable, slots = sheet.column("Grade can be changed"), []
    for row in sheet.rows:
        keys = tuple(cell for cell in row.cells[2:column] if " " not in cell)
        person = Person(str(row.line), row.cell(1), numbers[row.line], keys)
        slots.append(Slot(person, row, "locked" * (plain(row.cell(changeable)) == "no")))
    most = sheet.rows[0].cell(column + 1)
    return GradeSheet(sheet, column, number_in(most), _decimal_mark(most), slots, False)


def _is_moodle_header(cells: list[str]) -> bool:
    return len(cells) >= 5 and all(cells[:5]) and not any(map(str.isdigit, cells[0]))


def _moodle_column(sheet: Sheet, heading: str) -> int:
    """The grade comes just before the maximum, which is the same number in every row."""

    def cells(column: int) -> set[str]:
        return {row.cell(column) for row in sheet.rows}

    def is_grade(column: int) -> bool:
        maximums = set(map(number_in, cells(column + 1)))
        return len(maximums) == 1 and all(maximums)

    named = sheet.column(heading or "Grade")
    if heading and named is None:
        raise sheet.mistake(sheet.header, f"no column is headed {heading!r}.")
    found = (
        [named]
        if named is not None
        else [
            column
            for column in range(2, len(sheet.header.cells))
            if all(number_in(cell) is not None for cell in cells(column) - {""})
            and all(cell and number_in(cell) is None for cell in cells(column + 2))
        ]
    )
    for row in sheet.rows if named is not None else ():
        most, first = (each.cell(found[0] + 1) for each in (row, sheet.rows[0]))
        if number_in(first) and number_in(most) != number_in(first):
            raise sheet.mistake(row, f"the maximum grade is {most!r} here, but {first!r} above.")
    found = list(filter(is_grade, found))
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


def _decimal_mark(most: str) -> str:
    """Both take a point in any language, so a comma is written only where they wrote one."""
    return "," if re.search(r",\d*$", most) else "."
