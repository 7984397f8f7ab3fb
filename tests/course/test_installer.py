"""The pack, used as a student uses it: from a Python that has never seen this project."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from autograder.model.lab import find_lab
from autograder.release import edition
from autograder.release.pack import release
from tests.course import users
from tests.course.making import SOLUTION, contents
from tests.course.users import User, needs_root, new_python, packages_of, student_python, unzip


@pytest.fixture(scope="module")
def pack():
    folder = users.open_folder()
    return unzip(release(find_lab("frogs"), None, folder), folder / "My Downloads é")


@pytest.fixture(scope="module")
def libraries():
    """What the student's installation downloaded, without labkit, so that others need not."""
    folder = users.open_folder()
    for path in packages_of(student_python()).iterdir():
        if not path.name.startswith(("autograder", "graphics_ext", "graphics_labkit")):
            (folder / path.name).symlink_to(path)
    return folder


def run(python, *arguments, code=0, cwd="/", **environment):
    """With no PATH, as from an editor, and with nowhere to download from."""
    environment = {"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull, **environment}
    command = [python, *arguments]
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout + done.stderr


def test_a_student_checks_and_hands_in_with_only_the_pack(pack, tmp_path):
    python, work = student_python(), shutil.copytree(pack / "frogs", tmp_path / "Lab 1")
    assert "0/40 points" in run(python, work / "check.py")
    (work / "frogs.py").write_text(SOLUTION)
    said = run(python, work / "handin.py")
    assert "40/40" in said and "NOT SUBMITTED YET" in said
    assert "no newer pack" in run(python, work / "update.py", HOME=str(tmp_path))
    assert "passed" in run(python, "-m", "pytest", "-q", "-k", "lowest", cwd=work)
    said = run(python.with_name("labkit"), "--help").partition("Commands:")[2]
    assert [line.split()[0] for line in said.strip().splitlines()] == [
        "check", "handin", "hint", "record", "update",
    ]  # fmt: skip
    installed = contents(packages_of(python) / "autograder")
    assert not [path for path, data in installed.items() if b"def draw_racing_lines" in data]
    assert not list(packages_of(python).glob("*nbgrader*"))


def test_a_student_records_their_program_and_does_not_hand_in_the_recording(pack, tmp_path):
    python, work = student_python(), shutil.copytree(pack / "frogs", tmp_path / "frogs")
    (work / "dot.py").write_text("from graphics import *\nGraphWin(input()).getMouse()")
    command = [python.with_name("labkit"), "record", "--out", "run", "--type=Dot", "--click=5,5"]
    assert "dot.py: finished" in run(*command, "dot.py", cwd=work)
    assert '"Dot"' in (work / "run/scene.json").read_text()
    assert (work / "run/window-1.png").is_file()
    assert "not a Python file" in run(*command, ".", cwd=work, code=1)
    assert "run/" not in run(python, work / "handin.py")


# As on Windows while labkit.exe runs. The files that HELD names are held too.
LOCKS = """
import os, sys
def refuse(event, arguments):
    is_change = event in ("os.rename", "os.remove") or (event == "open" and arguments[2] & 3)
    held = ("/bin/labkit", *os.environ.get("HELD", "").split())
    is_held = is_change and str(arguments[0]).rstrip("/").endswith(held)
    if is_held and sys.argv[0].endswith("pip/__main__.py"):
        raise PermissionError(13, "it is being used by another process")
sys.addaudithook(refuse)
"""


def test_with_no_network_or_setuptools_it_installs_and_a_held_file_never_costs_the_edition(
    pack, libraries, tmp_path, monkeypatch
):
    python = new_python(tmp_path / "python")
    packages, labkit = packages_of(python), python.with_name("labkit")
    for path in libraries.iterdir():
        if not path.name.startswith(("graphics", "setuptools", "distutils", "_distutils")):
            (packages / path.name).symlink_to(path)
    assert "labkit is installed." in run(python, pack / "install.py")

    newer = edition.package_files() | {"autograder/model/added.py": b""}
    monkeypatch.setattr(edition, "package_files", lambda: newer)
    corrected = release(find_lab("frogs"), None, tmp_path)
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(LOCKS)
    options = {"cwd": tmp_path, "PYTHONPATH": str(tmp_path / "site")}
    said = run(labkit, "update", corrected, HELD="graphics_ext frog.py", **options)
    assert "NOT updated" in said
    assert "labkit is installed." in run(labkit, "update", corrected, **options)
    assert (packages / "autograder/model/added.py").exists()
    [about] = packages.glob("graphics_labkit_student*")
    assert "bin/labkit," in (about / "RECORD").read_text()
    assert "pytest11" in (about / "entry_points.txt").read_text()


def test_the_installer_says_whether_windows_will_open(pack, display, tmp_path):
    python, script = student_python(), pack / "install.py"
    said = run(python, script, DISPLAY=display["DISPLAY"])
    assert "installed already" in said and "Tk works" in said
    assert "no screen here" in run(python, script)
    (tmp_path / "_tkinter.py").write_text("raise ImportError('No module named _tkinter')")
    (tmp_path / "tkinter.py").write_text("import _tkinter")
    assert "Tk does not work" in (said := run(python, script, PYTHONPATH=str(tmp_path)))
    assert "python3-tk" in said or "python-tk" in said


def test_the_installer_runs_under_the_line_that_idle_puts_above_it(pack):
    script = pack / "install.py"
    source = f"__file__ = {str(script)!r}\n{script.read_text()}"
    assert "installed already" in run(student_python(), "-c", source)


def test_it_never_replaces_an_instructors_installation(pack):
    before = set(packages_of(Path(sys.executable)).iterdir())
    assert "instructor's labkit" in run(sys.executable, pack / "install.py")
    assert set(packages_of(Path(sys.executable)).iterdir()) == before


def test_each_obstacle_gets_advice(pack, libraries, tmp_path):
    python, script = new_python(tmp_path / "python"), pack / "install.py"
    packages = packages_of(python)
    for name in ("handin.py", "update.py"):
        assert "Open install.py" in run(python, pack / "frogs" / name, code=1)
    assert "Extract All" in run(python, shutil.copy(script, tmp_path), code=1)
    old = f"import sys, runpy; sys.version_info = (3, 8); runpy.run_path({str(script)!r}, None, "
    assert "needs 3.10" in run(python, "-c", old + "'__main__')", code=1)

    (tmp_path / "ensurepip.py").write_text("raise SystemExit('disabled, as on Debian')")
    assert "has no pip" in run(python, script, code=1, PYTHONPATH=str(tmp_path))

    (packages / "pip").symlink_to(libraries / "pip")
    assert "Connect to the internet" in run(python, script, code=1)

    (packages / "autograder").mkdir()
    (packages / "autograder/__init__.py").touch()
    assert "another package called autograder" in run(python, script, code=1)

    (packages / "graphics_labkit_student-99.dist-info").mkdir()
    (packages / "graphics_labkit_student-99.dist-info/METADATA").write_text("Version: 99\n")
    assert "A newer labkit" in run(python, script)


@needs_root
def test_a_python_that_is_someone_elses_gets_advice(pack):
    folder = users.open_folder()
    done = User(63001, folder).run(new_python(folder / "python"), pack / "install.py", code=1)
    assert "not allowed to add anything" in done.stdout


@needs_root
def test_the_systems_python_gets_labkit_in_the_users_folder_and_update_renews_it(
    pack, libraries, monkeypatch
):
    folder, python = users.open_folder(), users.base_python()
    older = edition.package_files() | {"autograder/model/dropped.py": b""}
    monkeypatch.setattr(edition, "package_files", lambda: older)
    first = unzip(release(find_lab("frogs"), None, folder), folder)
    student = User(63001, folder, PYTHONPATH=str(libraries), PIP_NO_INDEX="1")
    assert "belongs to the system" in student.run(python, first / "install.py").stdout
    [kit] = student.home.glob(".local/lib/*/site-packages/autograder")
    assert (kit / "model/dropped.py").exists()

    said = student.run(python, "-m", "autograder", "update", pack).stdout
    assert "frogs: new" in said and "labkit is installed." in said
    assert not (kit / "model/dropped.py").exists()
    assert "0/40 points" in student.run(python, "frogs/check.py").stdout
