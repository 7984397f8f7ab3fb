"""Separate Unix users, by number, and a student's Python that all of them can run."""

import atexit
import fcntl
import functools
import os
import shutil
import subprocess
import sys
import tempfile
import uuid
import zipfile
from contextlib import suppress
from importlib import metadata
from pathlib import Path

import pytest

import autograder
from autograder.model.lab import bundled_root, load_lab
from autograder.release.pack import release
from autograder.runner.confinement.own_user import USER_IDS

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")
SYSTEM_PYTHON = "/usr/bin/python3"
_SUITABLE = "import ensurepip, sys; assert sys.version_info >= (3, 10)"


def open_folder():
    """A temporary folder that every user can enter, which pytest's are not."""
    folder = Path(tempfile.mkdtemp(prefix="labkit-test-")).resolve()
    folder.chmod(0o755)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def base_python():
    """The system's if it will do, since the one that runs the tests may be in a private folder."""
    trial = [SYSTEM_PYTHON, "-c", _SUITABLE]
    if os.path.exists(SYSTEM_PYTHON) and not subprocess.run(trial, capture_output=True).returncode:
        return SYSTEM_PYTHON
    return sys.executable


def new_python(folder):
    subprocess.run([base_python(), "-m", "venv", "--without-pip", folder], check=True)
    return folder / "bin/python"


def packages_of(python):
    return next(python.parents[1].glob("lib/*/site-packages"))


def unzip(pack, folder):
    with zipfile.ZipFile(pack) as archive:
        archive.extractall(folder)
        return folder / archive.namelist()[0].split("/")[0]


@functools.cache
def student_python():
    """A new environment, without even pip, in which only a pack's installer has been run.

    It is slow to make, so the workers of one parallel run share it. The last to leave removes it.
    """
    run = os.environ.get("PYTEST_XDIST_TESTRUNUID") or uuid.uuid4().hex
    folder = Path(tempfile.gettempdir(), f"labkit-test-{run}").resolve()
    folder.mkdir(exist_ok=True)
    folder.chmod(0o755)
    fcntl.flock(in_use := os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)
    atexit.register(_remove_if_unused, folder, in_use)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "ready").exists():
            _install_from_a_pack(folder)
            (folder / "ready").touch()
    return folder / "python/bin/python"


def _remove_if_unused(folder, in_use):
    with suppress(OSError):
        fcntl.flock(in_use, fcntl.LOCK_EX | fcntl.LOCK_NB)
        shutil.rmtree(folder)


def _install_from_a_pack(folder):
    python = new_python(folder / "python")
    pack = unzip(release(load_lab(bundled_root() / "labs/frogs"), None, folder), folder)
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        [python, pack / "install.py"], env=environment, capture_output=True, text=True, umask=0o022
    )
    if "could not download" in done.stdout:
        pytest.skip("pip cannot download the libraries")
    assert "labkit is installed." in done.stdout, done.stdout + done.stderr


def instructor_packages(owner):
    """The instructor's edition, laid out as its wheel installs it, for PYTHONPATH."""
    folder, skip = open_folder(), shutil.ignore_patterns("__pycache__")
    shutil.copytree(Path(autograder.__file__).parent, folder / "autograder")
    for part in ("labs", "solutions"):
        target = folder / "labkit_content" / part / "frogs"
        shutil.copytree(bundled_root() / part / "frogs", target, ignore=skip)
    (about := folder / "graphics_labkit-0.dist-info").mkdir()
    for name in ("METADATA", "entry_points.txt"):
        (about / name).write_text(metadata.distribution("graphics-labkit").read_text(name))
    subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
    subprocess.run(["chown", "-R", str(owner), folder], check=True)
    return folder


class User:
    """Has no passwd entry, so the exchange knows them by their number."""

    def __init__(self, uid, homes, gid=None, **environment):
        assert uid not in USER_IDS, "a confined program of another test may run as that user"
        self.uid, self.gid, self.id = uid, gid or uid, str(uid)
        self.home = homes / self.id
        self.home.mkdir(mode=0o755)
        os.chown(self.home, self.uid, self.gid)
        self.environment = {"HOME": str(self.home), "PATH": "/usr/bin:/bin", **environment}

    def run(self, *command, cwd=".", code=0, **options):
        done = subprocess.run(
            [*map(str, command)],
            cwd=self.home / cwd,
            env=self.environment,
            user=self.uid,
            group=self.gid,
            extra_groups=[],
            capture_output=True,
            text=True,
            **options,
        )
        assert code in (None, done.returncode), done.stdout + done.stderr
        return done

    def labkit(self, *arguments, **options):
        if base_python() != SYSTEM_PYTHON:
            pytest.skip(f"other users need {SYSTEM_PYTHON}, 3.10 or later, with venv")
        return self.run(student_python(), "-m", "autograder", *arguments, **options).stdout

    def write(self, path, text):
        self.run("tee", path, input=text)

    def is_refused(self, *command):
        return "Permission denied" in self.run(*command, code=None).stderr

    @property
    def prefix(self):
        """Runs the tests' own Python as this user, with leave to read it wherever it is."""
        ids = [f"--reuid={self.uid}", f"--regid={self.gid}", "--clear-groups"]
        return ["setpriv", *ids, "--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]


def instructor(uid, homes, installed_by=None):
    packages = instructor_packages(uid if installed_by is None else installed_by)
    return User(uid, homes, PYTHONPATH=str(packages))
