"""Starting a new Python for each program, as on Windows."""

import os
import sys

import pytest

from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.runner import launch
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner

# As python.exe does in a virtual environment on Windows.
LAUNCHER = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"
PROGRAM = b"import os\nopen('pid', 'w').write(str(os.getpid()))\ninput()"


def test_the_real_python_has_ended_once_a_run_is_stopped(monkeypatch):
    monkeypatch.delattr(os, "fork")
    monkeypatch.setattr(launch, "_COMMAND", [sys.executable, "-c", LAUNCHER, *launch._COMMAND])
    with Runner(None) as runner:
        session = runner.start(Program("a.py", {"a.py": PROGRAM}), Limits(), seed=0)
        session.request(wire.RunFile(None))
        pid = int(runner.workspace.read("pid"))
        session.halt(wire.Halted("cpu_seconds"))
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)
