"""Real installs, used from outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.frogs import SOLUTION, student_folder

ROOT = Path(__file__).parents[2]
PYTHONS = dict(
    zip(
        ["oldest", "newest"],
        os.environ.get("LABKIT_TEST_PYTHONS", "").split(os.pathsep),
        strict=False,
    )
)
# What Windows lacks, taken away from every Python that the command starts.
LIKE_WINDOWS = """
import os, signal, socket, sys
del os.fork, os.setsid, os.killpg, os.wait4, os.O_NOFOLLOW, signal.setitimer, signal.SIGPROF
del socket.send_fds, socket.recv_fds
sys.modules.update(resource=None, pwd=None, grp=None, landlock=None, pyseccomp=None)
"""


def run(*command, code=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    return run(sys.executable, "-m", "uv", *arguments)


def install(tmp_path, python, source):
    uv("venv", "--python", python, tmp_path / "venv")
    uv("pip", "install", "--python", tmp_path / "venv", source)
    return tmp_path / "venv" / "bin" / "labkit"


def assert_grades_the_examples(labkit, tmp_path):
    run(labkit, "grade", "frogs", "--out", "out", cwd=tmp_path)
    students = json.loads((tmp_path / "out" / "results.json").read_text())["students"]
    assert len(students) >= 12
    assert students["s01"]["score"] == 40


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def test_solutions_install_outside_the_packages(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    assert "labkit_content/solutions/frogs/frogs.py" in names
    tops = {name.split("/")[0] for name in names if ".dist-info" not in name}
    assert tops == {"autograder", "graphics_ext", "labkit_content"}


def test_the_wheel_can_make_a_web_release(wheel):
    web = ROOT / "autograder" / "web"
    needed = [*web.glob("templates/**/*.*"), *web.glob("tools/*.*")]
    names = zipfile.ZipFile(wheel).namelist()
    assert [path for path in needed if path.relative_to(ROOT).as_posix() not in names] == []


@pytest.mark.parametrize("which", ["oldest", "newest"])
def test_the_wheel_grades_and_checks_without_fork(wheel, tmp_path, which):
    if not PYTHONS.get(which):
        pytest.skip("set LABKIT_TEST_PYTHONS to the oldest and newest Python, as .ci/run does")
    labkit = install(tmp_path, PYTHONS[which], wheel)
    assert_grades_the_examples(labkit, tmp_path)

    (tmp_path / "site").mkdir()
    (tmp_path / "site" / "sitecustomize.py").write_text(LIKE_WINDOWS)
    folder = student_folder(tmp_path, SOLUTION)
    options = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(tmp_path / "site")}}
    assert "40/40" in run(labkit, "check", **options).replace(" ", "")
    assert "Every step passes" in run(labkit, "hint", **options)
    run(labkit, "handin", **options)
    assert list(folder.glob("*.zip"))
    (folder / "frogs.py").write_text(SOLUTION.replace("leader = 0", "while True: pass"))
    said = run(labkit, "check", code=1, **options)
    assert "2 seconds of CPU time" in said
    assert "while True: pass" in said


def test_an_install_from_git_grades(tmp_path):
    clone = tmp_path / "clone"
    for name in run("git", "ls-files", "-co", "--exclude-standard", "-z", cwd=ROOT).split("\0")[
        :-1
    ]:
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "test"]):
        run(*git, *arguments, cwd=clone)
    labkit = install(tmp_path, sys.executable, f"git+{clone.as_uri()}")
    shutil.rmtree(clone)
    assert_grades_the_examples(labkit, tmp_path)
