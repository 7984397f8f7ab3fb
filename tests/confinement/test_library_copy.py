"""The fallback's copy of the libraries follows the originals."""

import os

from autograder.runner.confinement.libraries import Libraries
from autograder.runner.confinement.library_copy import copy_libraries


def test_changes_removals_and_new_secrets_reach_the_copy(tmp_path):
    packages, root = tmp_path / "packages", tmp_path / "home" / "root"
    (packages / "course").mkdir(parents=True)
    for name in ("changed.py", "removed.py", "course/grades.csv"):
        (packages / name).write_text("old")
    copy = root / packages.relative_to("/")
    copy_libraries(Libraries([packages], set()), root)
    assert (copy / "course/grades.csv").exists()

    for name in ("changed.py", "removed.py"):
        (packages / name).unlink()
    (packages / "changed.py").write_text("newer")
    (packages / "changed.py").chmod(0o600)
    copy_libraries(Libraries([packages], {packages / "course"}), root)
    assert os.listdir(copy) == ["changed.py"]
    assert (copy / "changed.py").read_text() == "newer"
    assert (copy / "changed.py").stat().st_mode & 0o777 == 0o644
    assert (packages / "changed.py").stat().st_mode & 0o777 == 0o600
    assert (packages / "course/grades.csv").read_text() == "old"
