"""What the first release stored, made by that release's own code, works with today's."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from nbgrader.api import Gradebook

from tests.course.graded import rows_of, run_here, zipped
from tests.course.making import SOLUTION, edit, nbgrader
from tests.course.users import needs_root, unzip

FIRST_RELEASE = "a8a8e62"
ROOT = Path(__file__).parents[2]
NO_WINNER = SOLUTION.replace("return leader + 1", "return 1")
TYPO = SOLUTION.replace("def race(", "dfe race(")
ROSTER = """id,name,LMS id
s01,Student One,101
s02,Élève Deux,102
s03,Student Three,103
s04,Student Four,
s05,Student Absent,105
"""


@pytest.fixture(scope="module")
def old_labkit(tmp_path_factory):
    """Runs a command of the first release."""
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this copy has no git history that reaches {FIRST_RELEASE}")
    source = tmp_path_factory.mktemp("first-release")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(source, filter="data")
    environment = os.environ | {"PYTHONPATH": f"{source}{os.pathsep}{source / 'lib'}"}

    def run(*arguments, cwd):
        command = [sys.executable, "-m", "autograder", *map(str, arguments)]
        done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    return run


def mark(course, student, step, score=None, extra=None, comment=None):
    with Gradebook(f"sqlite:///{course}/gradebook.db", "cs101") as gradebook:
        grade = gradebook.find_grade(step, "frogs", "frogs", student)
        grade.manual_score, grade.extra_credit, grade.needs_manual_grade = score, extra, False
        gradebook.find_comment(step, "frogs", "frogs", student).manual_comment = comment
        gradebook.db.commit()


def totals(course):
    """Every cell of the exported table but the remarks, by student."""
    rows = rows_of(course / "exports/grades.csv")
    return {row["student"]: row | {"remarks": ""} for row in rows}


def download(path, files):
    path.write_bytes(zipped(files))
    return path


def test_an_lms_course(old_labkit, tmp_path, monkeypatch):
    (tmp_path / "class.csv").write_text(ROSTER)
    old_labkit("init", "cs101", "--roster", "class.csv", cwd=tmp_path)
    course = tmp_path / "cs101"
    old_labkit("new", "target", cwd=course)
    monday = download(
        tmp_path / "monday.zip",
        {
            "one_101_1_frogs.py": NO_WINNER,
            "deux_102_2_frogs-handin.zip": zipped({"frogs.py": NO_WINNER}),
            "three_103_3_frogs.py": TYPO,
            "nickname_104_4_frogs.py": NO_WINNER,
        },
    )
    wednesday = download(tmp_path / "wednesday.zip", {"one_101_5_frogs-1.py": SOLUTION})
    old_labkit("grade", "frogs", monday, cwd=course)
    edit(course / "submitted/s03/frogs/frogs.py", "dfe race(", "def race(")
    old_labkit("grade", "frogs", wednesday, "--match", "canvas-104=s04", cwd=course)
    mark(course, "s02", "winner", 3, comment="Nearly there.")
    mark(course, "s04", "whole-lab", extra=1, comment="Fine frogs.")
    others = ["frosty", "puggy", "snake", "target"]
    for lab in others:
        answer = (course / f"solutions/{lab}/{lab}.py").read_text()
        files = {f"Student One_71_assignsubmission_file/{lab}.py": answer}
        old_labkit("grade", lab, download(tmp_path / f"{lab}.zip", files), cwd=course)
    old_labkit("export", cwd=course)
    before = totals(course)
    frogs = {student: row["frogs"] for student, row in before.items()}
    assert frogs == {"s01": "40", "s02": "39", "s03": "40", "s04": "37", "s05": "0"}

    monkeypatch.chdir(course)
    run_here("export")
    assert totals(course) == before

    for arguments in ([], [monday], [wednesday]):
        run_here("grade", "frogs", *arguments)
        run_here("export")
        assert totals(course) == before
    for lab in others:
        run_here("grade", lab)
        run_here("release", lab)
    run_here("export")
    assert totals(course) == before

    assert nbgrader("export", cwd=course, home=tmp_path).returncode == 0
    rows = [row for row in rows_of(course / "grades.csv") if row["assignment"] == "frogs"]
    assert {row["student_id"]: f"{float(row['score']):g}" for row in rows} == frogs

    run_here("feedback", "frogs")
    with zipfile.ZipFile("feedback/frogs-feedback.zip") as pages:
        assert b"Nearly there." in pages.read("s02/frogs.html")
        assert b"Fine frogs." in pages.read("s04/frogs.html")


def run_script(path):
    done = subprocess.run([sys.executable, path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@needs_root
def test_a_course_with_an_exchange_and_a_students_folder(old_labkit, tmp_path, monkeypatch):
    (tmp_path / "class.csv").write_text("id\nroot\n63021\n63022\n")
    options = ["--roster", "class.csv", "--exchange", "exchange", "--time-zone", "UTC"]
    old_labkit("init", "cs101", *options, cwd=tmp_path)
    course, inbound = tmp_path / "cs101", tmp_path / "exchange/cs101/inbound"
    edit(course / "course.toml", "[due]", '[due]\nfrogs = "2020-01-31"')
    edit(course / "course.toml", "percent_per_day = 0", "percent_per_day = 0.001")
    old_labkit("release", "frogs", cwd=course)
    pack = unzip(course / "release/frogs-pack.zip", tmp_path / "home")
    folder = (pack / "frogs").rename(pack / "my lab")

    (folder / "frogs.py").write_text(TYPO)
    old_labkit("handin", cwd=folder)
    [first] = inbound.iterdir()
    theirs = shutil.copytree(first, str(first).replace("root+", "63021+"))
    Path(theirs, "submission_secret.txt").write_text("another secret")
    for path in (theirs, *Path(theirs).iterdir()):
        os.chown(path, 63021, -1)
    (folder / "frogs.py").write_text(NO_WINNER)
    old_labkit("handin", cwd=folder)
    old_labkit("collect", "frogs", cwd=course)
    edit(course / "submitted/63021/frogs/frogs.py", "dfe race(", "def race(")
    old_labkit("grade", "frogs", cwd=course)
    mark(course, "root", "winner", 2, comment="Compare the frogs.")
    old_labkit("export", cwd=course)
    before = totals(course)
    assert 30 < float(before["root"]["frogs"]) < 38 < float(before["63021"]["frogs"]) < 40

    monkeypatch.chdir(course)
    for commands in ([], [["collect", "frogs"], ["grade", "frogs"]]):
        for command in [*commands, ["export"]]:
            run_here(*command)
        assert totals(course) == before

    run_here("feedback", "frogs")
    assert "you have feedback" in run_script(folder / "update.py")
    assert "Compare the frogs." in (folder / "feedback/frogs.html").read_text()
    assert "36/40" in run_script(folder / "check.py")
    (folder / "frogs.py").write_text(SOLUTION)
    assert "Handed in to cs101" in run_script(folder / "handin.py")
    mark(course, "root", "winner", None)
    for command in (["collect", "frogs"], ["grade", "frogs"], ["export"]):
        run_here(*command)
    assert totals(course)["root"]["frogs"] == before["63021"]["frogs"]
