"""The start-up probe names a confinement that holds, and refuses any other."""

import shutil
import sys
from pathlib import Path

import pytest

import autograder
from autograder.model.errors import LabkitError
from autograder.model.lab import bundled_root, find_lab
from autograder.runner.confinement import mounts, probe
from autograder.runner.confinement.probe import find_holes
from autograder.runner.runner import Runner

PROVE = """
import sys
from pathlib import Path
from autograder.model.errors import LabkitError
from autograder.model.lab import bundled_root
from autograder.runner.confinement.probe import prove
try:
    print(bundled_root().name, prove([Path(name) for name in sys.argv[1:]]))
except LabkitError as error:
    print(error)
"""


@pytest.fixture
def prove(python_on):
    def run(machine, *secrets, **options):
        return python_on(machine, "-c", PROVE, *secrets, **options).communicate()[0].strip()

    return run


def test_it_finds_every_hole_of_an_unconfined_runner(tmp_path):
    (tmp_path / "s01").mkdir()
    (work := tmp_path / "s01" / "frogs.py").touch()
    with Runner(None) as runner:
        holes = set(find_holes(runner, [tmp_path]))
    assert holes >= {f"read {find_lab('frogs').solution}", f"read {work}"}
    assert holes >= {
        "write outside its folder", "use the network", "start a process", "send a signal",
    }  # fmt: skip


@pytest.mark.parametrize("machine", ["as-is", "no-landlock"])
def test_it_passes_when_installed_beside_the_solutions(prove, machine, tmp_path):
    shutil.copytree(Path(autograder.__file__).parent, tmp_path / "autograder")
    solutions = tmp_path / "labkit_content" / "solutions" / "frogs"
    solutions.mkdir(parents=True)
    shutil.copy(find_lab("frogs").solution, solutions)
    said = prove(machine, env={"PYTHONPATH": str(tmp_path)}, cwd=tmp_path)
    assert said.startswith("labkit_content ") and said.endswith("seccomp")


def test_it_passes_when_the_secrets_hold_python_and_scratch(prove, temporary_folder):
    said = prove("ordinary-user", bundled_root(), temporary_folder, "/no/such/folder")
    assert said.endswith("Landlock and seccomp")


@pytest.mark.parametrize(
    ("machine", "cause"),
    [("no-landlock,ordinary-user", "has no Landlock"), ("no-landlock,no-chroot", "chroot")],
)
def test_it_refuses_a_machine_that_cannot_confine(prove, machine, cause):
    said = prove(machine)
    assert cause in said and "--unconfined" in said


def test_it_refuses_when_the_temporary_folder_is_a_library(prove, tmp_path):
    said = prove("as-is", env={"TMPDIR": str(tmp_path), "PYTHONPATH": str(tmp_path)})
    assert "could still read" in said and "--unconfined" in said


@pytest.mark.parametrize(("kind", "is_advised"), [("9p", True), ("ext4", False)])
def test_on_a_windows_drive_it_says_where_to_install(tmp_path, monkeypatch, kind, is_advised):
    def denied(*_):
        raise LabkitError("A harmless test program failed.")

    (tmp_path / "mounts").write_text(f"a / ext4 rw\nC:\\134 {tmp_path}/c\\040d {kind} rw\n")
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mounts")
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "c d/labkit/.venv"))
    monkeypatch.setattr(probe, "find_holes", denied)
    with pytest.raises(LabkitError) as raised:
        probe.prove([])
    assert ("under your Linux home folder" in str(raised.value)) == is_advised


def test_the_fallback_refuses_a_folder_that_someone_else_made(prove, tmp_path, temporary_folder):
    prove("no-landlock")
    [home] = Path(temporary_folder).glob("labkit-root-*")
    (tmp_path / home.name).symlink_to(home)
    assert "is open to a user other than root" in prove(
        "no-landlock", env={"TMPDIR": str(tmp_path)}
    )
