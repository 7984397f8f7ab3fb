"""Reads a CSV file as spreadsheets save it, and writes it back with only some cells changed."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from msgspec import Struct

from autograder.model.errors import LabkitError

MOST_MB = 8
_BOM = "\ufeff"
_SAVE_AS = 'In your spreadsheet, use Save As and choose "CSV UTF-8".'


def plain(text: str) -> str:
    """Text without its case, accents, spaces and punctuation, for comparing headings."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


class Row(Struct, frozen=True):
    line: int  # where it starts in the file
    cells: tuple[str, ...]  # without the spaces around them
    raw: str  # as in the file, with its line end

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Sheet(Struct, frozen=True):
    path: Path
    delimiter: str
    header: Row
    all_rows: tuple[Row, ...]  # with the title, the header and the empty ones
    bom: str

    @property
    def rows(self) -> list[Row]:
        """Those under the header that hold something, and are not the header again."""
        below = (row for row in self.all_rows if row.line > self.header.line)
        return [row for row in below if any(row.cells) and row.cells != self.header.cells]

    def column(self, *headings: str) -> int | None:
        """The column with the first of these headings that the sheet has."""
        found = [plain(cell) for cell in self.header.cells]
        for heading in headings:
            if found.count(plain(heading)) > 1:
                raise self.mistake(self.header, f"two columns are headed {heading!r}. Remove one.")
            if plain(heading) in found:
                return found.index(plain(heading))
        return None

    def mistake(self, row: Row, message: str) -> LabkitError:
        return LabkitError(f"{self.path}, line {row.line}: {message}")

    def filled(self, changes: Mapping[tuple[int, int], str]) -> bytes:
        """The file with new text at each (row.line, column), and every other byte as it was."""
        raws = {row.line: row.raw for row in self.all_rows}
        for (line, column), text in changes.items():
            raws[line] = self._with_cell(raws[line], column, text)
        return (self.bom + "".join(raws.values())).encode()

    def _with_cell(self, raw: str, column: int, text: str) -> str:
        body, mark = raw.rstrip("\r\n"), self.delimiter
        cells = re.findall(rf'((?: *"(?:[^"]|"")*")?[^{mark}]*){mark}', body + mark)
        cells += [""] * (column + 1 - len(cells))
        needs_quotes = cells[column].startswith('"') or re.search(f'["\r\n{mark}]', text)
        cells[column] = '"{}"'.format(text.replace('"', '""')) if needs_quotes else text
        return mark.join(cells) + raw[len(body) :]


def read_sheet(
    path: Path, is_header: Callable[[list[str]], bool] | None = None, wanted: str = "headings"
) -> Sheet:
    """Read the table under the first row whose `plain` cells satisfy `is_header`.

    Without `is_header` it is the first of the fullest rows. `wanted` describes it in a refusal.
    """
    whole = _text_of(path)
    text = whole.removeprefix(_BOM)
    bom = _BOM if whole != text else ""
    choices = []
    for delimiter in ",;\t":
        rows = tuple(_rows(text, delimiter))
        top = [row for row in rows if any(row.cells)][:50]
        if is_header:
            top = [row for row in top if is_header([plain(cell) for cell in row.cells])][:1]
        choices += [Sheet(path, delimiter, row, rows, bom) for row in top]
    if not choices:
        raise LabkitError(f"{path} has no row with {wanted}.")
    if is_header:  # under the wrong delimiter, a later line can look like headings too
        first = min(choice.header.line for choice in choices)
        choices = [choice for choice in choices if choice.header.line == first]
    sheet = max(choices, key=lambda choice: sum(map(bool, choice.header.cells)))
    for row in sheet.all_rows:
        if row.raw.count('"') % 2 and any("\n" in cell or "\r" in cell for cell in row.cells):
            raise sheet.mistake(row, "a quotation mark is never closed.")
    for row in sheet.rows:
        if any(row.cells[len(sheet.header.cells) :]):
            advice = f"Put quotation marks around a cell that holds {sheet.delimiter!r}."
            raise sheet.mistake(row, f"this row has more cells than the headings. {advice}")
    return sheet


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read((MOST_MB << 20) + 1)
        if len(data) > MOST_MB << 20:
            raise LabkitError(f"{path} is larger than {MOST_MB} MB, the limit for a sheet.")
        if b"\0" not in data:
            return data.decode()
    except OSError as problem:
        raise LabkitError(f"I could not read {path}: {problem.strerror}.") from None
    except UnicodeDecodeError:
        pass
    raise LabkitError(f"{path} is not a CSV file in UTF-8. {_SAVE_AS}")


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    lines, done = io.StringIO(text, newline="").readlines(), 0
    csv.field_size_limit(MOST_MB << 20)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for cells in reader:
        tidy = tuple(unicodedata.normalize("NFC", cell).strip() for cell in cells)
        yield Row(done + 1, tidy, "".join(lines[done : reader.line_num]))
        done = reader.line_num
