"""Real nbgrader, in a course and on its exchange."""

import json
import shutil
import sys
import warnings
from pathlib import Path

import pytest

from autograder.course.collect import collect
from autograder.course.submitted import read_copy
from autograder.student.update import update
from tests.conftest import require
from tests.course import users
from tests.course.making import (
    ME,
    SOLUTION,
    append,
    contents,
    nbgrader,
    new_course,
    release_frogs,
    rename,
    send,
)

api = pytest.importorskip("nbgrader.api", reason="nbgrader is not installed")


@pytest.fixture(scope="module")
def gradebook(tmp_path_factory):
    path = tmp_path_factory.mktemp("grades") / "gradebook.db"
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # SQLAlchemy's, about nbgrader
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
        with api.Gradebook(f"sqlite:///{path}") as book:
            book.add_assignment("frogs")
            book.add_student("s02")
            for notebook in ("frogs", "notes"):
                book.add_notebook(notebook, "frogs")
            book.add_grade_cell("race", "frogs", "frogs", max_score=10, cell_type="code")
            book.add_submission("frogs", "s02")
            book.find_grade("race", "frogs", "frogs", "s02").auto_score = 10
            book.db.commit()
    return path


@pytest.fixture
def course():
    return new_course(users.open_folder())


def reach(course):
    return ["--course", course.id, f"--Exchange.root={course.exchange.parent}"]


@users.needs_root
def test_a_student_can_use_nbgraders_fetch_and_submit(course, monkeypatch, labkit):
    require("setpriv")
    release_frogs(course)
    student = users.User(63001, course.folder.parent)
    options = {"cwd": student.home, "home": student.home, "prefix": student.prefix}
    done = nbgrader("fetch_assignment", "frogs", *reach(course), **options)
    assert done.returncode == 0, done.stderr
    student.write("frogs/frogs.py", SOLUTION)
    done = nbgrader("submit", "frogs", *reach(course), "--student", "s02", **options)
    assert done.returncode == 0, done.stderr

    assert "False name" in "".join(collect(course, "frogs"))
    assert (course.submitted("frogs", student.id) / "frogs.py").read_text() == SOLUTION

    labkit("grade", "frogs", cwd=course.folder)
    labkit("feedback", "frogs", cwd=course.folder, code=1)  # the roster's two may be this stranger
    append(course.folder / "labs/frogs/test_frogs.py", "# corrected\n")
    release_frogs(course)
    monkeypatch.setenv("HOME", str(student.home))
    assert update(student.home)
    assert f"<p>{student.id}</p>" in (student.home / "frogs/feedback/frogs.html").read_text()
    assert (student.home / "frogs/test_frogs.py").read_text().endswith("# corrected\n")


def test_an_unconfigured_nbgrader_collects_our_handins(course, gradebook, tmp_path):
    shutil.copy(gradebook, tmp_path)
    send(course, "first")
    send(course, "second")
    done = nbgrader("collect", "frogs", *reach(course), cwd=tmp_path, home=tmp_path)
    assert done.returncode == 0 and "cheating" not in done.stderr
    assert (tmp_path / "submitted" / ME / "frogs/frogs.py").read_text() == "second"
    assert read_copy(tmp_path / "submitted" / ME / "frogs")[1]


def test_in_a_course_nbgrader_collect_follows_no_link_and_believes_no_name(course, tmp_path):
    handin = send(course, "mine")
    (handin / "copy.py").symlink_to(course.lab("frogs").solution)
    rename(handin, student="s02")
    done = nbgrader("collect", "frogs", cwd=course.folder, home=tmp_path)
    assert done.returncode == 0 and "False name" in done.stderr
    assert list(course.submissions("frogs")) == [ME]
    assert SOLUTION.encode() not in contents(course.folder / "submitted").values()


class Graded:
    """A course with one grade, whose student handed in a notebook, and a solution in source/."""

    def __init__(self, course):
        self.course = course
        for name in ("source/frogs", "submitted/s02/frogs", "autograded/s02/frogs"):
            (folder := course.folder / name).mkdir(parents=True, exist_ok=True)
            (folder / "frogs.py").write_text(SOLUTION if "source" in name else "# s02\n")
            self.write_notebook(folder)

    @staticmethod
    def write_notebook(folder):
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = {
            "cells": [],
            "metadata": {"kernelspec": kernel},
            "nbformat": 4,
            "nbformat_minor": 5,
        }
        (folder / "notes.ipynb").write_text(json.dumps(notebook))

    def harm(self):
        with api.Gradebook(f"sqlite:///{self.course.gradebook}") as book:
            score = book.find_grade("race", "frogs", "frogs", "s02").auto_score
        theirs = self.course.folder / "autograded/s02/frogs/frogs.py"
        found = {
            "zeroed": score != 10,
            "overwritten": not theirs.exists() or theirs.read_text() != "# s02\n",
            "leaked": SOLUTION.encode() in contents(self.course.folder / "release").values(),
        }
        return {name for name, happened in found.items() if happened}


@pytest.fixture
def graded(course, gradebook):
    shutil.copy(gradebook, course.gradebook)
    return Graded(course)


def spring_traps(folder, home):
    commands = (["generate_assignment", "--no-db"], ["autograde", "--no-execute"])
    return [nbgrader(*each, "frogs", "--force", cwd=folder, home=home) for each in commands]


def test_nbgraders_notebook_tools_cannot_leak_a_solution_or_zero_a_grade(graded, tmp_path):
    append(graded.course.folder / "course.toml", "a mistake must not switch the guards off")
    for done in spring_traps(graded.course.folder, tmp_path):
        assert done.returncode and "frogs is a labkit lab" in done.stderr
    assert graded.harm() == set()


def test_without_the_courses_config_the_traps_are_real(graded, tmp_path):
    (graded.course.folder / "nbgrader_config.py").unlink()
    spring_traps(graded.course.folder, tmp_path)
    assert graded.harm() == {"zeroed", "overwritten", "leaked"}


def test_notebook_assignments_in_the_same_course_still_work(course, tmp_path):
    (folder := course.folder / "source/essay").mkdir()
    Graded.write_notebook(folder)
    done = nbgrader("generate_assignment", "essay", "--no-db", cwd=course.folder, home=tmp_path)
    assert (course.folder / "release/essay/notes.ipynb").is_file(), done.stderr
