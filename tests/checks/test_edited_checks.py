"""An edit counts even if it keeps the file's size and time, which is all that a .pyc records."""

import os
import py_compile
import shutil

import pytest

from autograder.checks.driver import with_grader
from autograder.model.errors import LabError
from autograder.model.lab import find_lab


@pytest.mark.parametrize(
    ("file", "module"),
    [
        ("test_frogs.py", None),
        ("helper.py", "helper"),
        ("checks/helper.py", "checks.helper"),
        ("checks/deeper/helper.py", "checks.deeper.helper"),
    ],
)
def test_checks_are_read_from_their_source(tmp_path, file, module):
    folder = shutil.copytree(find_lab("frogs").folder, tmp_path / "frogs")
    if module:
        (folder / "test_frogs.py").write_text(f"import {module}\n")
    path = folder / file
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("raise ValueError('old')\n")
    os.utime(path, (1e9, 1e9))
    py_compile.compile(path, invalidation_mode=py_compile.PycInvalidationMode.TIMESTAMP)
    path.write_text("raise ValueError('new')\n")
    os.utime(path, (1e9, 1e9))
    with pytest.raises(LabError, match="ValueError: new"):
        with_grader(find_lab(str(folder)), print, hidden=False, secrets=None)
