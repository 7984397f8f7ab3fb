"""The exchange, with an instructor and students who are really different Unix users."""

import json
import os
import pwd
import subprocess
import sys
import time
from pathlib import Path

import pytest

from autograder.course.collect import collect
from autograder.course.course import load_course
from tests.course import users
from tests.course.making import SOLUTION, new_course, placed, send
from tests.course.users import User, needs_root

pytestmark = needs_root


def test_work_and_feedback_reach_only_those_they_are_for():
    homes = users.open_folder()
    (shared := homes / "exchange").mkdir()
    teacher = users.instructor(63000, homes)
    one, two = User(63001, homes, gid=63100), User(63002, homes, gid=63100)
    os.chown(shared, teacher.uid, teacher.gid)
    teacher.labkit("init", "cs101", "--exchange", shared, umask=0o022)
    teacher.labkit("release", "frogs", cwd="cs101", umask=0o077)
    course, shared = load_course(teacher.home / "cs101"), shared / "cs101"

    said = one.run(users.student_python(), shared / "install.py").stdout
    assert f'update "{shared}"' in said
    paths = {}
    for student, text, umask in ((one, SOLUTION, 0o077), (two, "# two\n", 0o000)):
        assert "frogs: new" in student.labkit("update", shared)
        student.write("frogs/frogs.py", text)
        receipt = json.loads(student.labkit("handin", "--json", cwd="frogs", umask=umask))
        paths[student] = Path(receipt["path"])
    said = teacher.labkit("collect", "frogs", cwd="cs101")
    assert "2 handed in" in said and "!" not in said
    assert (course.submitted("frogs", one.id) / "frogs.py").read_text() == SOLUTION

    for command in ("grade", "feedback"):  # these need the tests' own Python, which has nbgrader
        options = ["--unconfined"] if command == "grade" else []
        run = [*teacher.prefix, sys.executable, "-m", "autograder", command, "frogs", *options]
        subprocess.run(
            run,
            cwd=course.folder,
            env={"HOME": str(teacher.home), "PATH": os.environ["PATH"]},
            umask=0o077,
            check=True,
        )
    for student in (one, two):
        assert "you have feedback" in student.labkit("update")
        assert f"<p>{student.id}</p>" in (student.home / "frogs/feedback/frogs.html").read_text()
    assert "up to date" in one.labkit("update", cwd="frogs")

    [page] = [
        path for path in (shared / "feedback").iterdir() if f"<p>{one.id}</p>" in path.read_text()
    ]
    for folder in (shared / "inbound", shared / "feedback", paths[one], course.folder):
        assert two.is_refused("ls", folder)
    known = [paths[one] / "frogs.py", page, one.home / "frogs/frogs.py"]
    for file in (*known, course.lab("frogs").solution):
        assert two.is_refused("cat", file)
    for file in (shared / "install.py", shared / "outbound/frogs/test_frogs.py", page):
        assert two.is_refused("touch", file)
    assert two.run("mv", shared, shared.with_name("taken"), code=None).returncode

    forged = paths[two].with_name(paths[two].name.replace(two.id, one.id, 1))
    two.run("cp", "-r", paths[two], forged)
    two.run("chmod", "-R", "a+rX", forged)
    two.run("mkdir", "-m", "700", f"{paths[two]}closed")
    said = teacher.labkit("collect", "frogs", cwd="cs101")
    assert "False name" in said and "Permission denied" in said
    assert (course.submitted("frogs", one.id) / "frogs.py").read_text() == SOLUTION


@pytest.mark.parametrize("command", [["init", "cs101"], ["release", "frogs"]])
def test_the_installed_solutions_are_closed_or_nothing_is_done(command):
    homes = users.open_folder()
    student, owner = User(63001, homes), users.instructor(63000, homes)
    solution = Path(owner.environment["PYTHONPATH"], "labkit_content/solutions/frogs/frogs.py")
    student.run("cat", solution)
    owner.labkit(*command)
    assert student.is_refused("cat", solution)

    guest = users.instructor(63002, homes, installed_by=0)
    said = guest.run(users.student_python(), "-m", "autograder", *command, code=1).stderr
    assert "can read the labs' solutions" in said and not list(guest.home.iterdir())


def give(handin, uid):
    for path in (handin, *handin.iterdir()):
        os.chown(path, uid, -1)


def test_the_owners_login_is_matched_to_the_roster_and_others_files_are_left_out(tmp_path):
    course = new_course(tmp_path, roster="id,email\ns01,nobody@example.org\n")
    give(handin := send(course, "mine"), pwd.getpwnam("nobody").pw_uid)
    os.link(course.lab("frogs").solution, handin / "taken.py")
    collect(course, "frogs")
    assert "'taken.py'" in placed(course)["s01"].remarks[-1]
    assert not (course.submitted("frogs", "s01") / "taken.py").exists()


def test_a_copied_secret_brings_nobody_elses_feedback(tmp_path, labkit):
    course = new_course(tmp_path)
    for uid in (63001, 63002):
        give(send(course, "work", secret="same"), uid)
    collect(course, "frogs")
    labkit("grade", "frogs", cwd=course.folder)
    said = labkit("feedback", "frogs", cwd=course.folder, code=1).stdout
    assert "no way to reach: 63001, 63002" in said and not list(course.exchange.glob("feedback/*"))


RUSH = """
import os, pwd, sys
from pathlib import Path
from autograder.exchange.student_side import send

gate, opener = os.pipe()
for uid in range(62000, 62200):
    if not os.fork():
        os.close(opener)
        os.setgroups([]), os.setgid(uid), os.setuid(uid)
        os.read(gate, 1)
        send(Path(sys.argv[1]), "frogs", {"frogs.py": b"%d" % uid * 2000}, str(uid))
        os._exit(0)
os.close(opener)
sys.exit(any([os.wait()[1] for _ in range(200)]))
"""


def test_200_handins_at_once_lose_nothing_even_while_collect_runs():
    course = new_course(users.open_folder(), roster="id\n")
    with subprocess.Popen([sys.executable, "-c", RUSH, course.exchange]) as rush:
        while rush.poll() is None and len(collect(course, "frogs")) == 1:
            time.sleep(0.01)
    assert rush.returncode == 0
    collect(course, "frogs")
    assert [placement.remarks for placement in placed(course).values()] == [[]] * 200
    for student, folder in course.submissions("frogs").items():
        assert (folder / "frogs.py").read_text() == student * 2000
