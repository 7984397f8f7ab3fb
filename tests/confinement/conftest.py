import os
import subprocess
import sys
import tempfile

import pytest

from tests.confinement.machines import wrapper

collect_ignore_glob = [] if sys.platform == "linux" else ["test_*.py"]


@pytest.fixture(scope="session")
def temporary_folder():
    """Stands in for /tmp, so that the fallback's copy of the libraries is made once and removed."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o1777)
        yield folder


@pytest.fixture(scope="session")
def python_on(temporary_folder):
    """Starts Python on one of the machines of machines.py."""

    def start(machine, *arguments, env=None, cwd=None):
        if os.geteuid() != 0 and "ordinary-user" not in machine:
            pytest.skip("needs root")
        return subprocess.Popen(
            [*wrapper(machine), sys.executable, *map(str, arguments)],
            env=os.environ | {"TMPDIR": temporary_folder} | (env or {}),
            cwd=cwd,
            stdout=subprocess.PIPE,
            text=True,
        )

    return start
