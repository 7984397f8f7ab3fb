"""`labkit feedback`, in the zips that Canvas's and Moodle's source says that they read."""

import io
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.course.graded import HALF, RIGHT, enter_small_course, moodle, zipped

HIDDEN = """from autograder.checks import *
@step("double", points=1)
def test_secret(student):
    expect(student.double(4321)).to_equal(8642)
"""
ONLY_SMALL = RIGHT.replace("2 * x", "6")


@pytest.fixture
def course(tmp_path, monkeypatch):
    return enter_small_course(tmp_path, monkeypatch)


def test_canvas_gets_a_file_of_the_same_name_and_type_as_each_attachment(course):
    files = {"one_101_5_sums.py": HALF, "one_101_6_pond.gif": ""}
    files["deux_LATE_102_7_sums-handin.zip"] = zipped({"sums.py": RIGHT})
    course.grade(course.download(files))
    course.mark("s01", "negate", 1, comment="Mind the sign.\nimport os")
    assert "no way to reach: s03" in course.run("feedback", "sums", "--canvas")
    with ZipFile("feedback/sums-canvas.zip") as archive:
        assert archive.namelist() == ["one_101_5_sums.py", "deux_LATE_102_7_sums-handin.zip"]
        text, inner = (archive.read(name) for name in archive.namelist())
    assert all(line.startswith(b"#") for line in text.splitlines())
    assert all(words in text for words in (b"7 of 10", b"That is not right.", b"Mind the sign."))
    assert b"<b>10</b> / 10" in ZipFile(io.BytesIO(inner)).read("sums-feedback.html")
    assert ZipFile("feedback/sums-by-hand.zip").namelist() == ["s03/sums.html"]


def test_moodle_gets_a_folder_for_each_participant(course):
    Path("roster.csv").write_text("id,name\ns01,Student_One\ns02,Élève Deux\ns03,Student Three\n")
    files = {
        moodle("Student One", 71): HALF,
        moodle("Élève Deux", 72): RIGHT,
        moodle("Nick", 73): RIGHT,
    }
    course.grade(course.download(files), "--match", "moodle-73=s03")
    course.run("feedback", "sums", "--moodle")
    with ZipFile("feedback/sums-moodle.zip") as archive:
        assert archive.namelist() == [
            f"{who}_assignsubmission_file/sums-feedback.html"
            for who in ("Student One_71", "Élève Deux_72", "Student Three_73")
        ]
        assert b"<b>6</b> / 10" in archive.read(archive.namelist()[0])


@pytest.mark.parametrize(
    ("dates", "is_open"),
    [
        ('[due]\nsums = "2099-01-31"', True),
        ('[due]\nsums = "2020-01-31"\n[extensions]\ns03 = { sums = "2099-01-31" }', True),
        ('[due]\nsums = "2020-01-31"\n[late]\nmost_days = 30000', True),
        ('[due]\nsums = "2020-01-31"\n[extensions]\ns03 = { sums = "2020-02-07" }', False),
    ],
    ids=["the deadline", "another's extension", "late days", "closed"],
)
def test_hidden_inputs_stay_hidden_while_anyone_can_still_hand_in(course, dates, is_open):
    course.configure(dates)
    Path("solutions/sums/test_sums_hidden.py").write_text(HIDDEN)
    course.grade(course.download({"one_101_5_sums.py": ONLY_SMALL}))
    assert "8642" in course.page("s01")
    course.run("feedback", "sums")
    course.run("feedback", "sums", "--canvas")
    page = ZipFile("feedback/sums-feedback.zip").read("s01/sums.html")
    for sent in (page, ZipFile("feedback/sums-canvas.zip").read("one_101_5_sums.py")):
        assert (b"4321" in sent, b"8642" in sent) == (not is_open, not is_open)
        assert (b"kept back" in sent) == is_open
    assert b"<b>10</b> / 11" in page
