"""`labkit grade` confines by default, and stops where it cannot."""

import json
import subprocess
import sys

import pytest

from tests.confinement.frogs import LAB, solution_with
from tests.confinement.machines import wrapper


@pytest.fixture
def grade(tmp_path):
    """Grades one student whose `winner` is right only if it can read the solution."""
    tmp_path.chmod(0o777)
    program = solution_with("winner", f"open({str(LAB.solution)!r})")
    (tmp_path / "class" / "s01").mkdir(parents=True)
    (tmp_path / "class" / "s01" / LAB.file_name).write_bytes(program.files[program.main])

    def run(machine, *options):
        command = [*wrapper(machine), sys.executable, "-m", "autograder", "grade", "frogs", "class"]
        command += ["--out", "out", "--workers", "1", *options]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        if done.returncode:
            return done.stderr
        results = json.loads((tmp_path / "out" / "results.json").read_text())
        return results["students"]["s01"]["steps"]["winner"]["status"]

    return run


def test_the_solution_is_out_of_reach_by_default(grade):
    assert grade("ordinary-user") == "failed"


def test_a_machine_that_cannot_confine_grades_only_when_told_to(grade, tmp_path):
    said = grade("no-landlock,ordinary-user")
    assert "Landlock" in said and "--unconfined" in said and "Traceback" not in said
    assert not (tmp_path / "out" / "results.json").exists()
    assert grade("no-landlock,ordinary-user", "--unconfined") == "passed"
