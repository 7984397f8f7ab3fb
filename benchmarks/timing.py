"""What the benchmarks share: a clock, the yardstick and a class of different submissions."""

import importlib.util
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from autograder.authoring.answers import known_answers
from autograder.model.lab import Lab, find_lab

LAB = find_lab("frogs")
LABKIT = [sys.executable, "-m", "autograder"]
# Python as it is normally run: compiled files are kept.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
ENVIRONMENT["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
ENVIRONMENT["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def run(*command: object, cwd: Path, exit_code: int = 0, **settings: str) -> tuple[float, float]:
    """Wall seconds, and the peak megabytes of its largest process. It must end with `exit_code`."""
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([*map(str, command)], cwd=cwd, env=ENVIRONMENT | settings, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != exit_code:
        raise SystemExit(f"{command} failed in {cwd}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def median_seconds(*command: object, cwd: Path, times: int = 9) -> float:
    run(*command, cwd=cwd)
    return statistics.median(run(*command, cwd=cwd)[0] for _ in range(times))


def empty_pytest_seconds(folder: Path) -> float:
    (folder / "empty").mkdir(exist_ok=True)
    (folder / "empty" / "test_empty.py").write_text("def test_nothing():\n    pass\n")
    return median_seconds(sys.executable, "-m", "pytest", cwd=folder / "empty")


def write_class(lab: Lab, folder: Path, size: int) -> Path:
    """Half right answers and half wrong, each made unique; half have their own graphics.py."""
    answers, chance = known_answers(lab), random.Random(0)
    right = [answer for answer in answers if answer.wrong_step is None]
    wrong = [answer for answer in answers if answer.wrong_step is not None]
    library = importlib.util.find_spec("graphics")
    assert library and library.origin
    for number in range(size):
        student = folder / f"s{number:04}"
        student.mkdir(parents=True)
        for name, data in chance.choice(wrong if number % 2 else right).program.files.items():
            (student / name).write_bytes(data + b"\nSTUDENT = %d\n" % number)
        if chance.random() < 0.5:
            shutil.copyfile(library.origin, student / "graphics.py")
    return folder
