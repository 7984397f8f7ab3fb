"""Writes files whole or not at all, under names and with cells that cannot misbehave."""

import csv
import hashlib
import io
import os
import re
from collections.abc import Iterable
from pathlib import Path

from autograder.model.errors import LabkitError
from autograder.report.text import points, safe

Cell = str | float | None
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def write_file(path: Path, content: str | bytes) -> None:
    """Replace `path` in one step, making its folder if need be. Text is written as UTF-8."""
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content.encode() if isinstance(content, str) else content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as problem:
        raise LabkitError(f"I could not write {path}: {problem.strerror}.") from None


def file_stem(student: str) -> str:
    """A file name for this id alone, on any file system: the id itself when that is plain."""
    stem = re.sub(r"[^a-z0-9_-]+", "-", student.lower()).strip("-")[:60]
    if stem and stem == student and not _WINDOWS_DEVICE.fullmatch(stem):
        return stem
    digest = hashlib.sha256(student.encode(errors="backslashreplace")).hexdigest()
    return f"{stem or 'student'}~{digest[:10]}"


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
    table = io.StringIO()
    csv.writer(table).writerows(map(csv_cell, row) for row in rows)
    return table.getvalue()
