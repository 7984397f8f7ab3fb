"""Writes CSV whose cells a spreadsheet shows as they are."""

import csv
import io
import re
from collections.abc import Iterable

from autograder.report.text import points, safe

Cell = str | float | None


def csv_cell(value: Cell) -> str:
    """A cell that no spreadsheet takes for a formula. Numbers stay numbers; None is blank."""
    if value is None:
        return ""
    if not isinstance(value, str):
        return str(points(value))
    text = " ".join(re.split(r"[\t\n]", safe(value)))
    # Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", text)


def csv_text(rows: Iterable[Iterable[Cell]]) -> str:
    """It opens with a byte order mark only where Excel needs one: when a cell is not ASCII."""
    table = io.StringIO()
    csv.writer(table).writerows(map(csv_cell, row) for row in rows)
    text = table.getvalue()
    return text if text.isascii() else "\ufeff" + text
