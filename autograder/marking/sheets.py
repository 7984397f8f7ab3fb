"""Reads files of marks: those that a marking page saves, and those typed in a spreadsheet."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from autograder.course.sheet import read_sheet

_COLUMNS = ("student", "step", "mark")
_COMMENT = ("comment", "comments", "feedback")
_NUMBER = r"[-+]?(?:\d{1,6}(?:\.\d*|,\d{1,2})?|\.\d+)"


class Entry(NamedTuple):
    """One row, as it was written."""

    place: str  # its file and line
    saved: float  # when that file was last changed
    student: str
    step: str
    mark: str
    comment: str
    ticks: str
    work: str
    out_of: str
    token: str  # a marking page's name for this mark
    history: tuple[str, ...]  # the marks that it corrects


def read_entries(path: Path) -> Iterator[Entry]:
    wanted = "the headings student, step and mark"
    sheet = read_sheet(path, lambda headings: set(_COLUMNS) <= set(headings), wanted)
    columns = [sheet.column(name) for name in _COLUMNS]
    columns += [sheet.column(*_COMMENT), sheet.column("ticks"), sheet.column("work")]
    columns.append(sheet.column("out of"))
    saved = path.stat().st_mtime
    for row in sheet.rows:
        student, step, mark, comment, ticks, work, out_of = map(_as_typed, map(row.cell, columns))
        token, *history = row.cell(sheet.column("history")).split() or [""]
        if mark or comment or token:
            place = f"{path.name}, line {row.line}"
            yield Entry(
                place,
                saved,
                student,
                step,
                mark,
                comment,
                ticks,
                work,
                out_of,
                token,
                tuple(history),
            )


def points_in(mark: str, most: float) -> float:
    """Read a mark such as 7, 7.5, 7,5 or 7/10. Raises ValueError for anything else."""
    found = re.fullmatch(rf"({_NUMBER})(?:/({_NUMBER}))?", "".join(mark.split()).replace("−", "-"))
    if not found or (found[2] and float(found[2].replace(",", ".")) != most):
        raise ValueError(mark)
    return round(float(found[1].replace(",", ".")), 2)


def _as_typed(cell: str) -> str:
    """Without the apostrophes that kept a spreadsheet from taking it for a formula."""
    return re.sub(r"(^|;|\n)'(?=['\s\"]*[=+\-@＝＋－＠])", r"\1", cell.replace("\r\n", "\n"))
