"""An instructor's commands, given out of order."""

from pathlib import Path

import pytest

from autograder.exchange.course_side import make_exchange
from autograder.exchange.student_side import newest_feedback, send
from tests.course.graded import HALF, RIGHT, enter_small_course, rows_of
from tests.course.making import ME, edit


@pytest.fixture
def course(tmp_path, monkeypatch):
    course = enter_small_course(tmp_path, monkeypatch, f"id\n{ME}\n")
    course.configure('exchange = "../exchange"')
    make_exchange(tmp_path / "exchange/cs101")
    assert "Next" not in course.run("collect", "sums")
    return course


def hand_in(text):
    return send(Path("../exchange/cs101"), "sums", {"sums.py": text.encode()}, text)


def exported(course):
    course.run("export")
    return {
        row["student"]: (row["total"], row["remarks"])
        for row in rows_of(Path("exports/grades.csv"))
    }


def test_no_grade_goes_out_while_a_handin_is_uncollected_or_a_changed_check_is_unused(course):
    first = hand_in(HALF)
    first.with_name(f"{first.name}-unreadable").touch()
    course.run("collect", "sums")
    hand_in(RIGHT)
    assert f"No score yet, not collected: {ME}" in course.grade()
    for command in ("export", "feedback"):
        assert f"not collected: {ME}" in course.run(command, "sums", code=1)
    course.run("collect", "sums")
    course.grade()
    Path("labs/sums/README.md").write_text("A handout changes no score.")
    assert exported(course)[ME][0] == "10"

    edit(Path("labs/sums/test_sums.py"), "points=6", "points=7")
    for command in ("export", "feedback"):
        assert "changed after grading" in course.run(command, "sums", code=1)
    course.grade()
    assert exported(course)[ME][0] == "11"


@pytest.mark.parametrize("collects_again", [False, True])
def test_a_login_added_to_the_roster_later_keeps_its_work_marks_and_feedback(
    course, collects_again
):
    Path("roster.csv").write_text("id\ns01\n")
    handin = hand_in(HALF)
    assert f"{ME} is not in roster.csv" in course.run("collect", "sums")
    course.grade()
    course.mark(ME, "negate", 1)
    (handin / "sums.py").write_text(RIGHT)

    Path("roster.csv").write_text(f"id,email\ns01,{ME}@example.edu\n")
    if collects_again:
        said = course.run("collect", "sums")
        assert "1 handed in, 0 new" in said and "The edit is ignored" in said
    course.grade()
    [(student, (total, remarks))] = exported(course).items()
    assert (student, total) == ("s01", "7") and "roster" not in remarks
    course.run("feedback", "sums")
    assert b"7 / 10" in newest_feedback(Path("../exchange/cs101"), "sums", [HALF.encode()])


def test_a_check_that_the_solution_fails_is_not_released(course):
    edit(Path("labs/sums/test_sums.py"), "== -x", "== x")
    assert "fails its own checks" in course.run("release", "sums", code=1)
    assert not Path("release").exists()


def test_init_in_a_course_says_that_it_is_one(course):
    assert "is a course already" in course.run("init", ".", code=1)
