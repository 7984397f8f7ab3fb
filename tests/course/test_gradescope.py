"""The Gradescope zip, built by an installed wheel and run by its own scripts with no Landlock."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.confinement.machines import wrapper
from tests.course.graded import zipped
from tests.course.making import SOLUTION
from tests.course.users import needs_root, open_folder

pytestmark = needs_root
PYTHON = os.environ.get("LABKIT_TEST_PYTHONS", "").split(os.pathsep)[0] or sys.executable
# Its feedback reports what it could do, as the error of one step.
PROBE = """
def winner(frog_list):
    import os
    found = [f"uid={{os.geteuid()}}"]
    for path, mode in {attempts!r}:
        try:
            open(path, mode).close()
            found.append("opened")
        except OSError:
            found.append("refused")
    raise ValueError(" ".join(found))
"""


def run(*command, code=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout


def with_function(text):
    return SOLUTION.replace("def main(", f"{text}\n\ndef main(")


class Container:
    def __init__(self, archive):
        self.root, tools = open_folder(), open_folder()
        shutil.unpack_archive(archive, self.root / "source")
        shutil.copyfile(self.root / "source/run_autograder", self.root / "run_autograder")
        (self.root / "run_autograder").chmod(0o755)
        (tools / "python3").symlink_to(Path(PYTHON).resolve())
        self.environment = os.environ | {
            "LABKIT_AUTOGRADER": str(self.root),
            "PATH": f"{tools}:/usr/bin:/bin:/usr/sbin:/sbin",
            "PIP_NO_COMPILE": "1",
            "TMPDIR": str(tools),
        }
        self.built = self.run("bash", self.root / "source/setup.sh")

    def run(self, *command, code=0):
        command = [*wrapper("no-landlock"), *command]
        return run(*command, code=code, cwd=self.root, env=self.environment)

    def grade(self, files, code=0):
        for name in ("submission", "results"):
            shutil.rmtree(self.root / name, ignore_errors=True)
            (self.root / name).mkdir()
        for name, data in files.items():
            (self.root / "submission" / name).write_bytes(data)
        (self.root / "submission_metadata.json").write_text("{}")
        self.run("./run_autograder", code=code)
        return json.loads((self.root / "results/results.json").read_text())


@pytest.fixture(scope="module")
def container(tmp_path_factory):
    folder, uv = tmp_path_factory.mktemp("instructor"), [sys.executable, "-m", "uv"]
    run(*uv, "build", "--wheel", "--out-dir", folder, Path(__file__).parents[2])
    run(*uv, "venv", "--python", sys.executable, folder / "venv")
    run(*uv, "pip", "install", "--python", folder / "venv", next(folder.glob("*.whl")))
    said = run(folder / "venv/bin/labkit", "export", "frogs", "--gradescope", cwd=folder)
    assert "set its points to 40" in said
    return Container(folder / "exports/frogs-gradescope.zip")


# One test, so that parallel workers do not each build the container.
def test_the_autograder_scores_confines_and_owns_up_to_its_errors(container):
    root = container.root
    assert "scores 40 of 40" in container.built
    assert not list(root.glob("venv/lib/*/site-packages/nbgrader"))

    attempts = [("frogs.py", "r"), (f"{root}/source/solutions/frogs/frogs.py", "r")]
    attempts += [(f"{root}/results/results.json", mode) for mode in "ra"]
    program = with_function(PROBE.format(attempts=attempts))
    results = container.grade({"frogs-handin.zip": zipped({"frogs.py": program})})
    tests = {test["name"]: test for test in results["tests"]}
    seen = tests["Public checks: winner"]["output"]
    assert "opened refused refused refused" in seen
    assert "uid=" in seen and "uid=0 " not in seen and "frogs.py, line" in seen
    scored = [test for test in tests.values() if "score" in test]
    assert {test["visibility"] for test in scored} == {"after_published"}
    assert tests["race"]["score"] == tests["race"]["max_score"] and tests["winner"]["score"] == 0
    assert results["score"] == pytest.approx(sum(test["score"] for test in scored))
    assert sum(test["max_score"] for test in scored) == 40

    threaded = "def winner(frog_list):\n    import threading\n    threading.Thread().start()\n"
    results = container.grade({"frogs.py": with_function(threaded).encode()}, code=1)
    assert "NOT YET GRADED" in results["output"] and 30 < results["score"] < 40
    assert "winner: MARK BY HAND" in [test["name"] for test in results["tests"]]
