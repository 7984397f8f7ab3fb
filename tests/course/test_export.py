"""`labkit export`, on model-written sheets laid out as Canvas's and Moodle's source writes them."""

import shutil
from pathlib import Path

import pytest

from tests.course.graded import HALF, RIGHT, ROSTER, SmallCourse, rows_of

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Small Sums (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"One, Student",101,9001,s01,A,5.00,{},80.00
"Deux, Élève",102,9002,s02,A,4.00,{},70.00
"Three, Student",103,9003,s03,A,,{},
"Student, Test",199,,4f2a,A,,,
"""
MOODLE = """\
\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (grade)","Feedback comments"
"Participant 71","Student One",s01@example.edu,"Submitted for grading",{},100.00,Yes,-,\
"a;b;c;d;e;f;g;h;i;j;k;l"
"Participant 72","Élève Deux",s02@example.edu,"Submitted for grading",{},100.00,Yes,-,
"Participant 73","Student Three",s03@example.edu,"No submission",{},100.00,Yes,-,
"""
GERMAN = """\
ID;Vollständiger Name;Matrikelnummer;Status;Bewerter/in;Bewertung;Bestwertung;Änderbar;Geändert\r
Teilnehmer/in71;Student One;9001;Abgegeben;;{};12,50;Ja;-\r
Teilnehmer/in72;Élève Deux;9002;Abgegeben;;{};12,50;Ja;-\r
Teilnehmer/in73;Student Three;9003;Keine Abgabe;;{};12,50;Ja;-\r
"""
BLANK = ("", "", "")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = SmallCourse(tmp_path_factory.mktemp("export") / "cs101")
    files = {"Student One_71": RIGHT, "Élève Deux_72": HALF}
    download = course.download({f"{k}_assignsubmission_file/sums.py": v for k, v in files.items()})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(course.folder)
        course.grade(download)
    return course


@pytest.fixture
def course(graded, tmp_path, monkeypatch):
    course = SmallCourse(shutil.copytree(graded.folder, tmp_path / "cs101"))
    monkeypatch.chdir(course.folder)
    return course


def fill(course, lms, text, *options, code=0):
    Path("sheet.csv").write_bytes(text.encode())
    said = course.run("export", "sums", f"--{lms}=sheet.csv", *options, code=code)
    assert Path("sheet.csv").read_bytes() == text.encode()
    written = Path(f"exports/sums-{lms}.csv")
    return said, written.read_bytes().decode() if written.exists() else None


def test_the_table_has_everyone_and_no_formula(course):
    Path("roster.csv").write_text(ROSTER.replace("Student Three", "=1+1"))
    course.grade()
    course.run("export")
    rows = [list(row.values()) for row in rows_of(Path("exports/grades.csv"))]
    assert rows == [
        ["s01", "Student One", "s01@example.edu", "10", "10", "10", ""],
        ["s02", "Deux, Élève", "s02@example.edu", "6", "6", "10", ""],
        ["s03", "'=1+1", "s03@example.edu", "0", "0", "10", "sums: nothing handed in"],
    ]
    assert "The course needs" in course.run("export", "--out", "roster.csv", code=1)


@pytest.mark.parametrize(
    ("lms", "sheet", "cells"),
    [
        ("canvas", CANVAS, ("10", "6", "")),
        ("canvas", CANVAS.replace("10.00", '"12,50"'), ('"12,5"', '"7,5"', "")),
        ("canvas", CANVAS.replace("10.00", '"1,000.00"'), ("1000", "600", "")),
        ("canvas", CANVAS.replace('"', "").replace(", ", ",").replace(
            "Student,ID", "LastName,FirstName,ID").replace("\n,", "\n,,").replace(
            "Possible", "Possible,"), ("10", "6", "")),
        ("canvas", CANVAS.replace(",101,", ",101.00,"), ("10", "6", "")),
        ("moodle", MOODLE, ("100", "60", "")),
        ("moodle", GERMAN, ("12,5", "7,5", "")),
    ],
)  # fmt: skip
def test_only_the_grades_change(course, lms, sheet, cells):
    said, written = fill(course, lms, sheet.format(*BLANK))
    assert written == sheet.format(*cells)
    assert "Left as they were (nothing handed in): s03" in said


def test_an_excusal_stays_and_a_replaced_grade_is_named(course):
    said, written = fill(course, "canvas", CANVAS.format("EX", "2.00", ""), "--zero-missing")
    assert written == CANVAS.format("EX", "6", "0")
    assert "(excused): s01" in said and "s02 (Deux, Élève) 2.00 -> 6" in said
    _, written = fill(course, "canvas", CANVAS.format("10.00", "N/A", "3.00"), "--zero-missing")
    assert written == CANVAS.format("10.00", "N/A", "3.00")


def test_extra_credit_is_cut_only_for_moodle(course):
    course.mark("s01", "whole-lab", extra=1)
    assert fill(course, "canvas", CANVAS.format(*BLANK))[1] == CANVAS.format(11, 6, "")
    said, written = fill(course, "moodle", MOODLE.format(*BLANK))
    assert written == MOODLE.format(100, 60, "") and "had 110" in said


def test_whoever_is_not_matched_is_listed(course):
    sheet = CANVAS.replace("102,9002,s02", "555,9555,x55")
    said, written = fill(course, "canvas", sheet.format(*BLANK), code=1)
    assert written == sheet.format(10, "", "")
    assert "Not matched to one row: s02" in said and "Deux, Élève (line 5)" in said


def test_namesakes_reach_their_own_moodle_rows_without_the_roster(course):
    files = {"Student Three_73": HALF, "Student Three_74": RIGHT}
    course.grade(
        course.download({f"{k}_assignsubmission_file/sums.py": v for k, v in files.items()})
    )
    sheet = MOODLE + '"Participant 74","Student Three",x@example.edu,Submitted,{},100.00,Yes,-,\n'
    assert fill(course, "moodle", sheet.format(*BLANK, ""))[1] == sheet.format(100, 60, 60, 100)


@pytest.mark.parametrize(
    ("lms", "sheet", "cause"),
    [
        ("canvas", CANVAS.replace("Quiz", "Sums"), "Sums (7); Small Sums (8)"),
        ("canvas", CANVAS.replace("Small Sums", "Lab 1").replace("Quiz", "Sums quiz"), "--column"),
        ("canvas", CANVAS.replace("10.00", '"1,000"'), "can be read in two ways"),
        ("canvas", MOODLE, "no row with the headings Student and ID"),
        ("moodle", MOODLE.replace("100.00", "50", 1), "line 3: the maximum grade is '100.00'"),
        ("moodle", CANVAS, "is not an identifier"),
        ("moodle", MOODLE.replace("100.00", '"Fail\nPass"'), "not on a scale"),
        ("moodle", GERMAN.replace("12,50", '"Nein\nJa"'), "not on a scale"),
        ("moodle", MOODLE.replace("Participant 7", "Participant 8"), "Is it this lab's"),
    ],
)
def test_a_sheet_that_will_not_do_is_refused_with_the_cause(course, lms, sheet, cause):
    said, written = fill(course, lms, sheet.format(*BLANK), code=1)
    assert cause in said and written is None


def test_column_settles_which_assignment(course):
    _, written = fill(course, "canvas", CANVAS.format(*BLANK), "--column", "quiz")
    assert written == CANVAS.format(*BLANK).replace("A,4.00", "A,3")


def test_a_report_made_outside_a_course_fills_a_sheet(course):
    Path("course.toml").unlink()
    assert "no report in sums-report" in course.run("export", "sums", code=1)
    course.grade(course.download({"x_101_1_sums.py": HALF, "y_102_2_sums.py": RIGHT}))
    assert fill(course, "canvas", CANVAS.format(*BLANK))[1] == CANVAS.format(6, 10, "")


BLACKBOARD = """\
"Last Name","First Name","Username","Sums quiz [Total Pts: 5] |1","Sums [Total Pts: 20 Score] |2"
"One","Student","s01","5","{}"
"Deux","Élève","s02","","{}"
"""
BRIGHTSPACE = """\
OrgDefinedId,Username,Lab 1 Points Grade <Numeric MaxPoints:5>,End-of-Line Indicator
#9001,#s01,{},#
#9002,#s02,{},#
"""
CLASSROOM = """\
Last Name,First Name,Email Address,Small Sums
Date,,,Jan 30
Points,,,100
One,Student,s01@example.edu,{}
Deux,Élève,s02@example.edu,{}
"""


@pytest.mark.parametrize(
    ("sheet", "options", "cells"),
    [
        (BLACKBOARD, [], (20, 12)),
        (BRIGHTSPACE, ["--column", "Lab 1"], (5, 3)),
        (CLASSROOM, [], (100, 60)),
        (
            "Email,Sums,Sums - Max Points\ns01@example.edu,{},50\ns02@example.edu,{},50\n",
            [],
            (50, 30),
        ),
        ("Name;Week 1\nStudent One;{}\nÉlève Deux;{}\n", ["--column", "week 1"], (10, 6)),
    ],
)
def test_any_platforms_sheet_is_filled(course, sheet, options, cells):
    assert fill(course, "sheet", sheet.format("", ""), *options)[1] == sheet.format(*cells)


@pytest.mark.parametrize("options", [[], ["--column", "Username"]])
def test_no_column_is_guessed_and_no_id_is_overwritten(course, options):
    said, written = fill(course, "sheet", BRIGHTSPACE.format("", ""), *options, code=1)
    assert "--column" in said and "Lab 1 Points Grade" in said and written is None


def test_moodles_skipping_of_an_old_worksheet_is_explained(course):
    assert "Allow updating records" in fill(course, "moodle", MOODLE.format(*BLANK))[0]


def test_outside_a_course_one_platforms_numbers_are_not_anothers(course):
    Path("course.toml").unlink()
    course.grade(course.download({"Student One_102_assignsubmission_file/sums.py": HALF}))
    assert fill(course, "canvas", CANVAS.format(*BLANK))[1] == CANVAS.format(6, "", "")
