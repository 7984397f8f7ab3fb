"""Work that several students share."""

import shutil
import zipfile
from pathlib import Path

import pytest

from tests.course.graded import HALF, RIGHT, enter_small_course, moodle, rows_of

ROSTER = """id,name,email,LMS id,Pair
s01,Student One,s01@example.edu,101,Team A
s02,Élève Deux,s02@example.edu,102,team a
s03,Student Three,s03@example.edu,103,
s04,Student Four,s04@example.edu,104,
"""
WORKSHEET = """Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed
Participant 5,Student Three,s03@example.edu,None,,10.00,Yes
Participant 6,Student One,s01@example.edu,Submitted,,10.00,Yes
Participant 7,Élève Deux,s02@example.edu,Submitted,,10.00,Yes
"""
BOTH = {"s01": 6, "s02": 6, "s03": 0, "s04": 0}


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = enter_small_course(tmp_path, monkeypatch, ROSTER)
    course.configure('[groups]\nsums = "pair"')
    return course


@pytest.mark.parametrize(
    "name",
    [
        "teama_102_1_sums.py",
        moodle("Team A", 5),
        moodle("Student One", 6),
        "Sums_Team A_attempt_2030-01-30-09-00-00_sums.py",
        "5-7 - Team A - Jan 30, 2030 900 AM/sums.py",
        "sums-submissions/sums-team-a/sums.py",
    ],
)
def test_each_member_gets_the_work_the_grade_and_a_page(course, name):
    course.grade(course.download({name: HALF + "# ours"}))
    assert course.totals() == BOTH
    assert "# ours" in course.page("s01") and "# ours" in course.page("s02")


def test_a_column_alone_makes_no_teams(course):
    course.configure()
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    assert course.totals() == BOTH | {"s02": 0}
    course.grade("--match", "canvas-101=s01,s04")
    assert course.totals() == BOTH | {"s02": 0, "s04": 6}


def test_a_missing_column_is_named_with_its_line(course):
    course.configure('[groups]\nsums = "team"')
    assert "line 4: roster.csv has no column headed 'team'" in course.grade(code=1)


def test_the_latest_from_any_member_counts_and_one_repair_serves_all(course):
    course.grade(course.download({"one_101_9_sums.py": HALF, "two_102_5_sums.py": "old = 1"}))
    assert course.totals() == BOTH
    Path("submitted/s02/sums/sums.py").write_text(RIGHT)
    shutil.rmtree("submitted/s01")
    course.grade()
    assert course.totals() == BOTH | {"s01": 10, "s02": 10}


def test_a_mark_is_the_teams_unless_a_member_has_their_own(course):
    course.grade(course.download({"one_101_1_sums.py": HALF}), "--match", "canvas-101=s01,s02,s03")
    course.mark("s01", "negate", 3, comment="Nearly.")
    course.run("export")
    assert course.totals() == {"s01": 9, "s02": 9, "s03": 9, "s04": 0}
    assert "Nearly." in course.page("s03")
    course.mark("s02", "negate", 1)
    assert "teammates' marks differ: s03" in course.run("export", code=1)
    course.mark("s03", "negate", 3)
    course.run("export")
    assert course.totals() == {"s01": 9, "s02": 7, "s03": 9, "s04": 0}


def test_a_resubmission_under_one_members_mark_holds_them_all(course):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    course.mark("s01", "negate", 3)
    course.grade(course.download({"two_102_2_sums.py": RIGHT}))
    assert course.totals() == BOTH | {"s01": None, "s02": None}
    course.grade("--confirm", "s02")
    assert course.totals() == BOTH | {"s01": 9, "s02": 9}


def test_each_members_canvas_row_is_filled(course):
    course.grade(course.download({"teama_102_1_sums.py": HALF}))
    Path("sheet.csv").write_text("Student,ID,Sums (1)\nOne,101,\nDeux,102,\nThree,103,\n")
    course.run("export", "sums", "--canvas", "sheet.csv")
    assert [row["Sums (1)"] for row in rows_of(Path("exports/sums-canvas.csv"))] == ["6", "6", ""]


@pytest.mark.parametrize(
    ("groups", "match", "cells"),
    [
        ('[groups]\nsums = "pair"', [], ["", "6", "6"]),
        ("", ["--match", "moodle-5=s01,s02"], ["", "6", "6"]),
        ("", ["--match", "moodle-5=s01"], ["", "6", ""]),
        ("", [], None),
    ],
)
def test_a_moodle_groups_number_never_reaches_the_participant_who_has_it(
    course, groups, match, cells
):
    course.configure(groups)
    course.grade(course.download({moodle("Team A", 5): HALF}), *match)
    Path("sheet.csv").write_text(WORKSHEET)
    course.run("export", "sums", "--moodle", "sheet.csv", code=0 if cells else 1)
    written = Path("exports/sums-moodle.csv")
    assert ([row["Grade"] for row in rows_of(written)] if written.exists() else None) == cells
    course.run("feedback", "sums", "--moodle", code=0 if cells else 1)
    assert zipfile.ZipFile("feedback/sums-moodle.zip").namelist() == []


def test_a_moodle_teams_feedback_goes_by_the_worksheet(course):
    course.grade(course.download({moodle("Team A", 5): HALF + "# ours"}))
    Path("sheet.csv").write_text(WORKSHEET)
    course.run("feedback", "sums", "--moodle", "--worksheet", "sheet.csv")
    with zipfile.ZipFile("feedback/sums-moodle.zip") as archive:
        ours = [name for name in archive.namelist() if b"# ours" in archive.read(name)]
    assert [name.split("_")[1] for name in ours] == ["6", "7"]


@pytest.mark.parametrize("names", [("1-11", "11-1"), ("C++", "C#"), ("solo", "solo")])
def test_only_the_same_name_makes_a_team(course, names):
    Path("roster.csv").write_text(ROSTER.replace("Team A", names[0]).replace("team a", names[1]))
    course.grade(course.download({"one_101_1_sums.py": HALF, "two_102_2_sums.py": RIGHT}))
    assert course.totals() == BOTH | {"s02": 10}


def test_a_column_of_partners_ids_is_refused(course):
    Path("roster.csv").write_text(ROSTER.replace("Team A", "s02").replace("team a", "s01"))
    assert "Give each member the team's name" in course.grade(code=1)


def test_members_who_upload_different_files_with_no_order_are_asked_about(course):
    course.grade(course.download({moodle("Student One", 6): HALF, moodle("Élève Deux", 7): RIGHT}))
    assert course.totals() == BOTH | {"s01": None, "s02": None}


def test_a_member_who_leaves_takes_no_grade_away_and_leaves_no_mark_unseen(course):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    course.mark("s02", "double", 0, comment="You did not take part.")
    Path("roster.csv").write_text(ROSTER.replace("team a", ""))
    assert "work changed under a mark: s01" in course.grade()
    Path("roster.csv").write_text(
        ROSTER.replace("s01,Student One,s01@example.edu,101,Team A\n", "")
    )
    assert "unmatched work may be theirs: s02" in course.grade()


def test_two_different_repairs_of_one_work_are_asked_about(course):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    Path("submitted/s01/sums/sums.py").write_text(RIGHT)
    Path("submitted/s02/sums/note.txt").write_text("Seen.")
    assert "changed in different ways" in course.grade(code=1)
    shutil.rmtree("submitted/s02")
    course.grade()
    assert course.totals() == BOTH | {"s01": 10, "s02": 10}
