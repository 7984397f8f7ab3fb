"""Who is in the course, from the instructor's own list or an LMS's."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from autograder.course.sheet import Row, Sheet, plain, read_sheet
from autograder.model.grade import Student

ID = re.compile(r"\w[\w.@'-]{0,99}")  # safe as a folder's name
# In order of preference. A login comes first, because the exchange knows students by theirs.
KEY_HEADINGS = (
    "username", "login", "login id", "SIS login id", "net id",
    "id", "student id", "user id", "id number", "student number", "SIS user id", "SID",
    "OrgDefinedId", "email", "email address",
)  # fmt: skip
_GITHUB = ("github username", "github", "github login")
_FIRST, _LAST = ("first name", "given name"), ("last name", "surname", "family name")
_CANVAS_FILLER = {"pointspossible", "studenttest", "teststudent"}


class Roster:
    def __init__(self, rows: Mapping[Student, Mapping[str, str]] | None = None) -> None:
        """Each student's row has their cells by plain heading."""
        self._rows = rows or {}
        self._by_id = {student.id.casefold(): student for student in self._rows}
        self._by_alias: dict[str, set[Student]] = defaultdict(set)
        for student in self._rows:
            for key in filter(
                None, (student.id, student.email, student.lms_id, *student.other_ids)
            ):
                self._by_alias[key.casefold()].add(student)
                self._by_alias[key.casefold().partition("@")[0]].add(student)

    def __iter__(self) -> Iterator[Student]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def find(self, key: str) -> Student | None:
        """The student with this id, or the only one with this login, number or address."""
        others = self._by_alias.get(key.casefold(), set())
        return self._by_id.get(key.casefold(), next(iter(others)) if len(others) == 1 else None)

    def column(self, heading: str) -> dict[str, str] | None:
        """Each student's cell under a heading, by id. None if the roster has no such column."""
        if not any(plain(heading) in row for row in self._rows.values()):
            return None
        return {student.id: row[plain(heading)] for student, row in self._rows.items()}


def read_roster(path: Path) -> Roster:
    wanted = "the heading id, username or email. Put headings above the students"
    known = set(map(plain, (*KEY_HEADINGS, *_GITHUB)))
    sheet = read_sheet(path, lambda headings: not known.isdisjoint(headings), wanted)
    rows = [row for row in sheet.rows if not _is_filler(sheet, row)]
    github = sheet.column(*_GITHUB)
    columns = [sheet.column(heading) for heading in KEY_HEADINGS]
    if github is not None:  # GitHub Classroom's own roster
        columns += [sheet.column("identifier"), github]
    present = [column for column in columns if column is not None]
    key, *others = [one for one in present if any(row.cell(one) for row in rows)] or present
    lms_id = sheet.column("LMS user id", "LMS id")
    if lms_id is None and _is_canvas(sheet):
        lms_id = sheet.column("id")
    first, last = sheet.column(*_FIRST), sheet.column(*_LAST)
    email, headings = sheet.column("email", "email address"), list(map(plain, sheet.header.cells))
    seen: dict[str, tuple[Student, Row]] = {}
    for row in rows:
        if not ID.fullmatch(key_in(row, key)):
            raise sheet.mistake(row, _why_no_id(row.cell(key), sheet.header.cell(key)))
        aliases = [key_in(row, column) for column in others if column not in (email, github)]
        student = Student(
            id=key_in(row, key),
            name=name_in(sheet, row),
            first_name=" ".join(row.cell(first).split()),
            last_name=" ".join(row.cell(last).split()),
            email=row.cell(email),
            lms_id=re.sub(r"\.0+$", "", row.cell(lms_id)),  # as a spreadsheet may save it
            github=row.cell(github),
            other_ids=tuple(filter(None, aliases)),
        )
        earlier, where = seen.setdefault(student.id.casefold(), (student, row))
        if earlier != student:
            raise sheet.mistake(row, f"the id {student.id} is also on line {where.line}.")
    return Roster(
        {
            student: {heading: row.cell(at) for at, heading in enumerate(headings)}
            for student, row in seen.values()
        }
    )


def key_in(row: Row, column: int | None) -> str:
    """Brightspace puts a # before each login and number."""
    return row.cell(column).removeprefix("#")


def name_in(sheet: Sheet, row: Row) -> str:
    name = row.cell(sheet.column("name", "full name", "student name", "student"))
    name = name or f"{row.cell(sheet.column(*_FIRST))} {row.cell(sheet.column(*_LAST))}"
    return " ".join(name.split())


def _is_canvas(sheet: Sheet) -> bool:
    return [plain(cell) for cell in sheet.header.cells[:2]] == ["student", "id"]


def _is_filler(sheet: Sheet, row: Row) -> bool:
    """Canvas puts rows of settings, and a pretend student, among the real ones."""
    return _is_canvas(sheet) and (plain(row.cell(0)) in _CANVAS_FILLER or not any(row.cells[:2]))


def _why_no_id(cell: str, heading: str) -> str:
    if not cell:
        return f"the column {heading!r} is empty. Fill it in, or remove the row."
    return f"{cell!r}, under {heading!r}, cannot be an id. Use letters, digits and . _ - @ only."
