"""A term from `init` to feedback, by the very commands of the two guides."""

import os
import re
import shlex
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path
from zipfile import ZipFile
from zoneinfo import ZoneInfo

from autograder.course.course import load_course
from tests.course import users
from tests.course.formgrader import enter, formgrader, open_work
from tests.course.graded import rows_of, run_here, zipped
from tests.course.making import SOLUTION, configure, edit
from tests.course.users import User, needs_root

DOCS = Path(__file__).parents[2] / "docs"
MARKUP = '</pre></textarea><img src=x onerror="window.ran=1"><script>window.ran=1</script>'
BROKEN_WINNER = SOLUTION.replace("return leader + 1", f"raise ValueError(leader, {MARKUP!r})")
BROKEN_WINNER = BROKEN_WINNER.replace('"Frog Races"', repr(MARKUP))
SHORT_LINES = SOLUTION.replace("Point(window.getWidth(), y)", "Point(window.getWidth() - 9, y)")
FAULTY_CHECK = """
@step("draw_racing_lines", points=2)
def test_a_line_reaches_the_edge(student):
    window = student.window(700, 500)
    student.draw_racing_lines(window, 90, 430)
    assert max(x for line in window.items for x in line.coords[::2]) >= 700, "Too short."
"""


class Guide:
    """Hands out a guide's commands by section, and knows which were never asked for."""

    def __init__(self, name):
        self._blocks, self.unused = {}, set()
        for section in re.split(r"^## ", (DOCS / name).read_text(), flags=re.M):
            for at, block in enumerate(re.findall(r"```console\n(.*?)```", section, re.S)):
                key = section.partition("\n")[0], at
                self._blocks[key] = list(map(shlex.split, re.findall(r"^\$ (.*)", block, re.M)))
                self.unused.add(key)

    def commands(self, heading, block=0):
        self.unused.discard((heading, block))
        return self._blocks[heading, block]


class Shell:
    """Someone following a guide in a terminal."""

    def __init__(self, guide, folder, python, user=None, monkeypatch=None, **places):
        self.monkeypatch = monkeypatch
        self.guide, self.folder, self.user, self.places = guide, folder, user, places
        self.environment = {
            **(user.environment if user else os.environ),
            "PATH": f"{Path(python).parent}:/usr/bin:/bin",
        }

    def follow(self, heading, block=0):
        return "".join(self.run(*command) for command in self.guide.commands(heading, block))

    def run(self, *command):
        command = [str(self.places.get(word, word)) for word in command]
        if command[0] == "cd":
            self.folder /= command[1]
            return ""
        if self.monkeypatch and command[0] == "labkit" and command[1] != "grade":
            self.monkeypatch.chdir(self.folder)  # in this process, to import nbgrader only once
            return run_here(*command[1:])
        ids = {"user": self.user.uid, "group": self.user.gid} if self.user else {}
        done = subprocess.run(
            command, cwd=self.folder, env=self.environment, capture_output=True, text=True, **ids
        )
        assert done.returncode == 0, f"{command}\n{done.stdout}{done.stderr}"
        return done.stdout


def totals(path, student, score):
    return {row[student]: float(row[score]) for row in rows_of(path)}


@needs_root
def test_a_term(browser, tmp_path, monkeypatch):
    teaching, studying = Guide("instructors.md"), Guide("students.md")
    walk_a_shared_machine(teaching, studying, browser, tmp_path, monkeypatch)
    walk_an_lms_course(teaching, studying, tmp_path / "lms", monkeypatch)
    assert not teaching.unused | studying.unused


def walk_a_shared_machine(teaching, studying, browser, tmp_path, monkeypatch):
    homes = users.open_folder()
    names = {"63011": "Student One", "63012": "Élève Deux", "63013": "Student Three"}
    roster = "id,name\n" + "".join(f"{login},{name}\n" for login, name in names.items())
    (tmp_path / "class.csv").write_text(roster + "63014,Student Absent\n")
    places = {"/srv/exchange": homes / "exchange"}
    teacher = Shell(teaching, tmp_path, sys.executable, monkeypatch=monkeypatch, **places)
    teacher.follow("Make the course", 1)
    course = load_course(teacher.folder)
    checks = course.lab("frogs").public_checks
    checks.write_text(checks.read_text() + FAULTY_CHECK)
    handout = checks.with_name("README.md")
    edit(handout, "draw_racing_lines`. It is worth 4", "draw_racing_lines`. It is worth 6")
    teacher.follow("Release a lab")

    one, two, three = students = [
        Shell(studying, homes / login, users.student_python(), User(int(login), homes))
        for login in names
    ]
    for student in students:
        student.run("labkit", "update", course.exchange)
        student.run("cd", "frogs")

    def hand_in(student, text):
        student.user.write("frogs/frogs.py", text)
        assert "Handed in to" in student.run("labkit", "handin")

    hand_in(one, BROKEN_WINNER)
    hand_in(one, SHORT_LINES)
    due = datetime.now(ZoneInfo("America/New_York")).replace(microsecond=0) + timedelta(seconds=1)
    while datetime.now(due.tzinfo) <= due:
        three.run("sleep", "0.1")
    hand_in(two, BROKEN_WINNER)
    hand_in(three, SOLUTION)
    policy = f'frogs = "{due.isoformat(" ")}"', "percent_per_day = 10"
    configure(course, *policy)

    said = teacher.follow("Grade", 1)
    assert "2 versions" in said and "Nothing handed in: 63014 (Student Absent)" in said
    report = course.reports("frogs") / "grades.csv"
    first = {"63011": 40, "63012": 42 - 4 - 4.2, "63013": 42 - 4.2, "63014": 0}
    assert totals(report, "student", "score") == first

    [jupyter] = teaching.commands("Mark by hand")
    with formgrader(jupyter, course.folder, teacher.environment, browser, tmp_path / "j") as page:
        open_work(page, "frogs", "Deux, Élève")
        assert page.locator(".output_svg img").evaluate("image => image.naturalWidth") > 100
        winner = page.locator(".code_cell", has=page.locator("#winner"))
        assert "def winner(frog_list" in winner.inner_text()
        assert MARKUP in winner.locator(".output_area").inner_text()
        assert page.evaluate("window.ran") is None and not page.locator("img[src=x]").count()
        enter(page, "winner", "3")

        configure(course, *policy, f'63013 = {{ frogs = "{due + timedelta(days=3):%F}" }}')
        edit(checks, ">= 700", ">= 560")
        said = teacher.follow("Correct a check")
        assert "63011 (Student One): 40 -> 42  (draw_racing_lines 4 -> 6)" in said
        assert "63013 (Student Three): 37.8 -> 42  (late penalty 4.2 -> 0)" in said
        assert "63012 (" not in said
        enter(page, "winner-comment", "The loop is right. Return its result.")

    teacher.follow("Export the grades")
    final = {"63011": 42, "63012": 42 - 1 - 4.2, "63013": 42, "63014": 0}
    assert totals(course.folder / "exports/grades.csv", "student", "frogs") == final
    assert totals(course.folder / "grades.csv", "student_id", "score") == final

    teacher.follow("Return feedback")
    assert "you have feedback" in two.follow("Corrections and feedback")
    assert ">= 560" in (two.folder / "test_frogs.py").read_text()
    page = (two.folder / "feedback/frogs.html").read_text()
    assert all(words in page for words in ("Return its result.", "1 day late", "36.8 / 42"))


def walk_an_lms_course(teaching, studying, folder, monkeypatch):
    folder.mkdir()
    gradebook = "Student,ID,SIS Login ID,Section,Frogs (8)\n    Points Possible,,,,20.00\n"
    gradebook += '"One, Student",101,s01,A,{}\n'
    (folder / "class.csv").write_text(gradebook.format(""))
    teacher = Shell(teaching, folder, sys.executable, monkeypatch=monkeypatch)
    teacher.follow("Make the course")
    teacher.follow("Release a lab")

    users.unzip(teacher.folder / "release/frogs-pack.zip", folder)
    student = Shell(studying, folder, users.student_python())
    student.environment["HOME"] = str(folder)
    student.follow("Install")
    (student.folder / "frogs.py").write_text(SOLUTION)
    assert "40/40" in student.follow("Work")
    assert "NOT SUBMITTED YET" in student.follow("Hand in")

    upload = (student.folder / "frogs-handin.zip").read_bytes()
    worksheet = "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed\n"
    worksheet += "Participant 7,Student One,Submitted,{},100.00,Yes\n"
    downloads = {
        "submissions.zip": zipped({"onestudent_101_5_frogs-handin.zip": upload}),
        "gradebook.csv": gradebook.format("").encode(),
        "worksheet.csv": worksheet.format("").encode(),
    }
    for name, data in downloads.items():
        (teacher.folder / name).write_bytes(data)
    teacher.follow("Grade")
    teacher.follow("Export the grades", 1)
    teacher.follow("Export the grades", 2)
    teacher.follow("Return feedback")
    exports = teacher.folder / "exports"
    assert (exports / "frogs-canvas.csv").read_text() == gradebook.format(20)
    assert (exports / "frogs-moodle.csv").read_text() == worksheet.format(100)
    assert "run_autograder" in ZipFile(exports / "frogs-gradescope.zip").namelist()
    assert ZipFile(teacher.folder / "feedback/frogs-feedback.zip").namelist() == ["s01/frogs.html"]
