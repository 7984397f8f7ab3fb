"""Makes courses and students' folders, in this process and as this user."""

import functools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

from autograder.course.course import load_course
from autograder.course.init import init_course
from autograder.course.open_lab import open_lab
from autograder.exchange import student_side as exchange
from autograder.model.lab import bundled_root
from autograder.release.pack import release
from autograder.student.merge import merge
from autograder.student.packs import open_pack
from tests.course.users import open_folder

SOLUTION = (bundled_root() / "solutions/frogs/frogs.py").read_text()
ME = exchange.login_of(os.geteuid())


def new_course(parent, shared=True, roster=f"id\n{ME}\ns02\n"):
    """A course with the frogs lab alone."""
    (parent / "class.csv").write_text(roster)
    root = parent / "exchange" if shared else None
    with mock.patch("autograder.course.init.bundled_root", _frogs_alone):
        return init_course(parent / "cs101", parent / "class.csv", root, "America/New_York")


@functools.cache
def _frogs_alone():
    folder = open_folder()
    for part in ("labs/frogs", "solutions/frogs"):
        shutil.copytree(
            bundled_root() / part, folder / part, ignore=shutil.ignore_patterns("wrong")
        )
    return folder


def configure(course, due="", late="", extensions=""):
    path = course.folder / "course.toml"
    top = path.read_text().partition("[due]")[0]
    path.write_text(f"{top}[due]\n{due}\n[late]\n{late}\n[extensions]\n{extensions}\n")
    return load_course(course.folder)


def release_frogs(course):
    return release(course.lab("frogs"), course)


def fetch(pack, folder):
    """Returns what the student is told."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open_pack(pack) as opened:
        return list(merge(opened.offers[0], folder))


def send(course, text, secret="", **others):
    files = {"frogs.py": text.encode(), **others}
    return exchange.send(course.exchange, "frogs", files, secret or os.urandom(8).hex())


def rename(handin, student=None, stamp=None):
    name, lab, old_stamp, rest = handin.name.split("+")
    return handin.rename(handin.with_name(f"{student or name}+{lab}+{stamp or old_stamp}+{rest}"))


def placed(course, lab="frogs"):
    """Whose the work in the record is, by student."""
    with open_lab(course, lab) as opened:
        return opened.save()


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def append(path, text):
    path.write_text(path.read_text() + text)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def solved_part(step):
    """The lines between a step's markers."""
    return re.search(rf"def {step}\(.*?BEGIN SOLUTION\n(.*?) *### END", SOLUTION, re.S)[1]


def nbgrader(*arguments, cwd, home, prefix=()):
    """The real command. It starts alembic by name, so its own folder goes on PATH."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command = [*prefix, sys.executable, "-m", "nbgrader", *map(str, arguments)]
    environment = {"PATH": path, "HOME": str(home)}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
