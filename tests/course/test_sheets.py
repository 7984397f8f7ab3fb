import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.course.roster import read_roster
from autograder.course.sheet import MOST_MB, read_sheet
from autograder.model.errors import LabkitError

CLEAN = "id,name,email\ns01,Student One,s01@example.org\ns02,Élève Deux,s02@example.org\n"
SAVED_FORMS = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "title": "Class list, spring;;\n\n" + CLEAN.replace(",", ";"),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n"),
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "header case": CLEAN.replace("id,name,email", "Student ID,FULL NAME,E-mail"),
    "spaces": CLEAN.replace(",", " , "),
    "decomposed accents": CLEAN.replace("É", "E\u0301"),
    "pasted twice": CLEAN + CLEAN,
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "class.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_roster_reads_the_same_however_it_was_saved(saved, form):
    students = read_roster(saved(SAVED_FORMS[form]))
    assert [(each.id, each.name, each.email) for each in students] == [
        ("s01", "Student One", "s01@example.org"),
        ("s02", "Élève Deux", "s02@example.org"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (CLEAN.encode("cp1252"), "CSV UTF-8"),
        (CLEAN.encode("utf-16"), "CSV UTF-8"),
        (b"PK\3\4\0\0", "CSV UTF-8"),
        ("", "no row with the heading id"),
        ("s01,Student One\n", "no row with the heading id"),
        ("id,name\ns01,One, Student\n", "line 2: this row has more cells"),
        ('id,name\ns01,"One\ns02,Two\n', "line 2: a quotation mark is never closed"),
        ("id,name\ns01,One\nS01,Two\n", "line 3: the id S01 is also on line 2"),
        ("id,name\ns01,One\n,Two\n", "line 3: the column 'id' is empty"),
        ("id\n../s01\n", "line 2: '../s01', under 'id', cannot be an id"),
        ("id\n1.23E+08\n", "cannot be an id"),
        ("id,ID\na,b\n", "line 1: two columns"),
        pytest.param("id\n" + "x" * (MOST_MB << 20), "larger than", id="too large"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(saved, content, cause):
    with pytest.raises(LabkitError, match=cause):
        read_roster(saved(content))


def test_a_canvas_gradebook_is_a_roster(saved):
    sheet = "Student,ID,SIS User ID,SIS Login ID,Section,Frogs (7)\n,,,,,Manual Posting\n"
    sheet += '    Points Possible,,,,,40\n"One, Student",41,9001,s01,A,\n"Student, Test",42,,x,A,\n'
    roster = read_roster(saved(sheet))
    assert [(each.id, each.name, each.lms_id) for each in roster] == [("s01", "One, Student", "41")]
    assert {roster.find(key).id for key in ("S01", "41", "9001")} == {"s01"}


def test_a_moodle_list_is_a_roster_and_an_ambiguous_login_matches_nobody(saved):
    sheet = '"First name","Last name","ID number","Email address"\n'
    sheet += "Student,One,,s01@example.org\nA,B,,s02@example.org\nC,D,,s02@example.net\n"
    roster = read_roster(saved(sheet))
    assert (roster.find("s01").id, roster.find("s01").name) == ("s01@example.org", "Student One")
    assert roster.find("s02") is None


def test_a_line_inside_a_cell_is_never_the_header(saved):
    roster = read_roster(saved('id,note\ns01,"a\nb;id;c;d;e"\n'))
    assert [each.id for each in roster] == ["s01"]


def test_filling_a_sheet_changes_no_other_byte(saved):
    text = '\ufeffNotes\r\n\r\nIdentifiant;"Nom";Note\r\n1; "Deux; ""É""\nx";"0"\r\n;;\r\n2;b'
    sheet = read_sheet(saved(text))
    first, second = sheet.rows
    filled = sheet.filled({(first.line, 2): "7,5", (second.line, 2): "a;b"})
    assert filled.decode() == text.replace('"0"', '"7,5"') + ';"a;b"'


CELLS = st.text('aé ,;\t"\n', max_size=4)


@settings(max_examples=60)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=3), st.sampled_from(",;\t"), CELLS)
def test_a_filled_sheet_reads_back_with_only_that_cell_changed(tmp_path_factory, rows, mark, new):
    table = [["id", "note", "score"], *(["x", *row] for row in rows)]
    csv.writer(text := io.StringIO(), delimiter=mark).writerows(table)
    (path := tmp_path_factory.getbasetemp() / "sheet.csv").write_bytes(text.getvalue().encode())
    sheet = read_sheet(path, lambda headings: "id" in headings)
    filled = sheet.filled({(sheet.rows[-1].line, 1): new}).decode()
    table[-1][1] = new
    assert list(csv.reader(io.StringIO(filled, newline=""), delimiter=mark)) == table
