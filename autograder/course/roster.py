"""Who is in the course, from the instructor's own list or an LMS's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from autograder.course.sheets import Row, Sheet, plain, read_sheet

# In order of preference. A login comes first, because the exchange knows students by theirs.
_LOGIN = ("username", "login", "login id", "SIS login id", "net id")
_NUMBER = ("id", "student id", "user id", "id number", "student number", "SIS user id", "SID")
_EMAIL = ("email", "email address")
_NAME = ("name", "full name", "student name", "student")
_FIRST, _LAST = ("first name", "given name"), ("last name", "surname", "family name")
_KEYS = {plain(heading) for heading in _LOGIN + _NUMBER + _EMAIL}
_CANVAS_FILLER = {"pointspossible", "studenttest", "teststudent"}
_ID = re.compile(r"\w[\w.@'-]{0,99}")


class Student(Struct, frozen=True):
    id: str  # safe as a folder's name
    name: str = ""
    first_name: str = ""
    last_name: str = ""
    email: str = ""
    lms_id: str = ""
    other_ids: tuple[str, ...] = ()  # every other login and number in the row


class Roster:
    def __init__(self, students: Iterable[Student] = ()) -> None:
        self._by_id = {student.id.casefold(): student for student in students}
        self._by_alias: dict[str, set[Student]] = defaultdict(set)
        for each in self:
            known = (each.id, each.email, each.lms_id, *each.other_ids)
            for alias in filter(None, (*known, *(key.partition("@")[0] for key in known))):
                self._by_alias[alias.casefold()].add(each)

    def __iter__(self) -> Iterator[Student]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def find(self, key: str) -> Student | None:
        """The student with this id, or the only one with this login, number or address."""
        others = self._by_alias.get(key.casefold(), set())
        return self._by_id.get(key.casefold(), next(iter(others)) if len(others) == 1 else None)


def read_roster(path: Path) -> Roster:
    wanted = "the heading id, username or email. Put headings above the students"
    sheet = read_sheet(path, lambda headings: not _KEYS.isdisjoint(headings), wanted)
    rows = [row for row in sheet.rows if not _is_filler(sheet, row)]
    columns = [sheet.column(heading) for heading in _LOGIN + _NUMBER + _EMAIL]
    keys = [column for column in columns if any(row.cell(column) for row in rows)] or columns
    key = next(column for column in keys if column is not None)
    others = [column for column in keys if column != key]
    lms_id = sheet.column("LMS user id", "LMS id", *["id"] * _is_canvas(sheet))
    details = [sheet.column(*headings) for headings in (_NAME, _FIRST, _LAST, _EMAIL)]
    seen: dict[str, tuple[Student, Row]] = {}
    for row in rows:
        if not _ID.fullmatch(row.cell(key)):
            raise sheet.mistake(row, _why_no_id(row.cell(key), sheet.header.cell(key)))
        name, first, last, email = (" ".join(row.cell(column).split()) for column in details)
        name = name or f"{first} {last}".strip()
        aliases = tuple(cell for cell in map(row.cell, others) if cell not in ("", email))
        student = Student(row.cell(key), name, first, last, email, row.cell(lms_id), aliases)
        earlier, where = seen.setdefault(student.id.casefold(), (student, row))
        if earlier != student:
            raise sheet.mistake(row, f"the id {student.id} is also on line {where.line}.")
    return Roster(student for student, _ in seen.values())


def _is_canvas(sheet: Sheet) -> bool:
    return [plain(cell) for cell in sheet.header.cells[:2]] == ["student", "id"]


def _is_filler(sheet: Sheet, row: Row) -> bool:
    """Canvas puts rows of settings, and a pretend student, among the real ones."""
    return _is_canvas(sheet) and (plain(row.cell(0)) in _CANVAS_FILLER or not any(row.cells[:2]))


def _why_no_id(cell: str, heading: str) -> str:
    if not cell:
        return f"the column {heading!r} is empty. Fill it in, or remove the row."
    return f"{cell!r}, under {heading!r}, cannot be an id. Use letters, digits and . _ - @ only."
