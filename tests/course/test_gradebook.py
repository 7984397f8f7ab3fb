"""`labkit grade` in a course, read back through real nbgrader."""

import shutil
import sqlite3
import subprocess
import sys
import zipfile
from datetime import timedelta
from pathlib import Path

import pytest
from alembic.script import ScriptDirectory
from nbgrader.apps.api import NbGraderAPI
from nbgrader.coursedir import CourseDirectory
from nbgrader.dbutil import ALEMBIC_DIR

from tests.course.graded import BEYOND_THE_GRADER, HALF, RIGHT, enter_small_course, rows_of
from tests.course.making import nbgrader

LATE = '[due]\nsums = "2030-01-31 17:00"\n[late]\npercent_per_day = 40\n'


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = enter_small_course(tmp_path, monkeypatch)
    course.submit("s01", RIGHT)
    course.submit("s02", HALF)
    return course


def test_scores_are_recorded_as_nbgrader_would_record_them(course, monkeypatch):
    monkeypatch.setenv("PATH", "/nowhere")  # so there is no alembic to run
    assert "Nothing handed in: s03 (Student Three)" in course.grade()
    assert course.totals() == {"s01": 10, "s02": 6, "s03": 0}
    with course.gradebook() as gradebook:
        assert not gradebook.find_notebook("sums", "sums").needs_manual_grade
        student = gradebook.find_student("s02")
        assert (student.first_name, student.last_name) == ("Élève", "Deux")
    versions = sqlite3.connect("gradebook.db").execute("select * from alembic_version").fetchall()
    assert versions == [(ScriptDirectory(ALEMBIC_DIR).get_current_head(),)]
    formgrader = NbGraderAPI(CourseDirectory(root=str(course.folder), course_id="cs101"))
    assert formgrader.get_source_assignments() == {"sums"}
    assert formgrader.get_autograded_students("sums") == {"s01", "s02"}
    assert "changed:" not in course.grade()


def test_penalties_follow_the_deadlines_and_marks_as_they_are_now(course):
    course.configure(LATE)
    course.submit("s02", HALF, "2030-02-01 17:00:00.000001")
    course.grade()
    assert course.totals()["s02"] == 0
    assert "2 days late" in course.page("s02")

    course.mark("s02", "negate", 4)
    assert "late penalty 6 -> 8" in course.run("export")
    assert course.totals()["s02"] == 2

    course.configure(LATE + '[extensions]\ns02 = { sums = "2030-02-01 17:00" }')
    assert "s02 (Deux, Élève): 2 -> 6" in course.run("export")
    assert rows_of(Path("exports/grades.csv"))[1]["sums"] == "6"
    with course.gradebook() as gradebook:
        assert gradebook.find_submission("sums", "s02").extension == timedelta(days=1)


def test_manual_marks_reach_the_feedback_and_outlast_a_resubmission(course):
    course.grade()
    course.mark("s02", "negate", 1.5, comment="Mind the <b>sign</b>.")
    course.mark("s01", "whole-lab", extra=2, comment="Tidy work.")
    course.run("feedback", "sums")
    page = zipfile.ZipFile("feedback/sums-feedback.zip").read("s02/sums.html").decode()
    assert "Mind the &lt;b&gt;sign" in page and "7.5 / 10" in page
    assert course.totals() == {"s01": 12, "s02": 7.5, "s03": 0}

    course.submit("s02", RIGHT + "# again", "2030-01-31 12:00:00.000000")
    assert "Not graded as things stand: s02" in course.run("export", code=1)
    assert "work changed under a mark: s02" in course.grade()
    assert course.totals()["s02"] is None
    assert "Tidy work." in course.page("s01")

    course.mark("s02", "negate", None)
    assert "under a mark" not in course.run("export")
    assert course.totals()["s02"] == 10
    assert "Mind the" not in course.page("s02")


def test_steps_may_be_added_reweighted_and_removed(course):
    course.grade()
    course.mark("s02", "negate", 2)
    course.mark("s01", "double", 3, comment="Half.")
    course.set_steps(negate=8, square=5)
    said = course.grade()
    assert course.totals() == {"s01": 13, "s02": 9, "s03": 0}
    assert "s02 (Deux, Élève): 8 -> 9  (double 6 -> no such step, negate 2 -> 4" in said
    assert "Your mark for s02 in negate, 2 of 4, is 4 of 8." in said
    assert "The step double has gone, and its mark for s01." in said
    [backup] = course.folder.glob("gradebook-*.db")
    comments = sqlite3.connect(backup).execute("select manual_comment from comment").fetchall()
    assert ("Half.",) in comments

    course.mark("s01", "square", 1, comment="New.")
    course.set_steps(double=6, negate=8, square=5)
    course.grade()
    assert course.totals()["s01"] == 15
    with course.gradebook() as gradebook:
        assert gradebook.find_assignment("sums").max_score == 19


def test_a_grader_error_has_no_score_until_the_instructor_gives_one(course, tmp_path):
    course.grade()
    course.submit("s01", BEYOND_THE_GRADER)
    assert "s01 (Student One): 10 -> no score" in course.grade(code=1)
    assert "grader error: s01" in course.run("export", code=1)
    assert rows_of(Path("exports/grades.csv"))[0]["total"] == ""
    assert "Held back" in course.run("feedback", "sums", code=1)
    with course.gradebook() as gradebook:
        assert gradebook.find_submission("sums", "s01").needs_manual_grade

    template = Path(__file__).parents[2] / "autograder/course/templates/nbgrader_config.py.txt"
    shutil.copy(template, "nbgrader_config.py")
    assert "s01 has no score" in nbgrader("export", cwd=course.folder, home=tmp_path).stderr
    scores = {row["student_id"]: row["score"] for row in rows_of(Path("grades.csv"))}
    assert scores == {"s01": "", "s02": "6.0", "s03": "0.0"}

    course.mark("s01", "negate", 3)
    course.grade()
    course.run("feedback", "sums")
    assert course.totals()["s01"] == 9
    assert "<b>9</b> / 10" in course.page("s01")


def test_a_roster_that_renames_a_student_keeps_their_marks(course):
    course.grade()
    course.mark("s02", "negate", 1)
    Path("roster.csv").write_text("username,id,name\nu1,s01,=1+1\nu2,s02,<i>Deux</i>\nu3,s03,\n")
    course.grade()
    assert course.totals() == {"u1": 10, "u2": 7, "u3": 0}
    assert not set("=<") & set(Path("../nbgrader.csv").read_text())


def test_a_damaged_gradebook_is_reported_and_left_alone(course):
    Path("gradebook.db").write_text("not a database" * 20)
    assert "gradebook.db: file is not a database" in course.grade(code=1)
    assert Path("gradebook.db").read_text() == "not a database" * 20


def test_out_gets_a_copy_of_the_report(course, tmp_path):
    course.grade("--out", tmp_path / "copy")
    assert (tmp_path / "copy/students/s01.html").read_text() == course.page("s01")


def test_without_nbgrader_the_message_names_the_extra(course, monkeypatch):
    monkeypatch.setitem(sys.modules, "nbgrader", None)
    assert "[course] extra" in course.grade(code=1)
    assert not Path("reports").exists()


def test_no_command_imports_nbgrader_to_start():
    program = "import sys; from autograder.cli import grade, export, feedback; "
    program += "print({'nbgrader', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
