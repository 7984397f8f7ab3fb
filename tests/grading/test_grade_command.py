import csv
import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.confinement.machines import wrapper
from tests.grading.samples import EXAMPLES, LAB, PARTLY, RIGHT, SKELETON, scores, write, zipped

GRADE = [sys.executable, "-m", "autograder", "grade", "frogs"]


@pytest.fixture(scope="module")
def example(labkit, tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    assert "example class" in labkit("grade", "frogs", "--workers", 3, cwd=folder).stdout
    return folder / "frogs-report"


def test_each_example_loses_what_it_should(example):
    students = json.loads((example / "results.json").read_text())["students"]
    unpassed = {
        student: {name for name, step in entry["steps"].items() if step["status"] != "passed"}
        - {"style"}
        for student, entry in students.items()
    }
    assert unpassed == {
        "s01": set(),
        "s02": set(),
        "s03": {"draw_racing_lines"},
        "s04": {"race", "winner"},
        "s05": {"race", "winner", "main"},
        "s08": {"race"},
        "s10": {"winner"},
        "s11": {"race"},
    } | {student: set(LAB.step_names) for student in ("s06", "s07", "s09", "s12")}
    assert (students["s01"]["score"], students["s02"]["score"]) == (40, 40)
    assert (EXAMPLES / "s06" / "frogs.py").read_bytes() == SKELETON
    assert {step["status"] for step in students["s06"]["steps"].values()} == {"not started"}
    with open(example / "grades.csv", encoding="utf-8-sig") as file:
        remarks = {row["student"]: row["remarks"] for row in csv.DictReader(file) if row["remarks"]}
    assert remarks == {"s07": "Syntax error", "s09": "File missing", "s12": "Ambiguous files"}


def test_one_worker_gives_the_same_results_under_a_progress_bar(example, tmp_path):
    terminal, theirs = pty.openpty()
    command = [*GRADE, EXAMPLES, "--out", tmp_path, "--workers", "1"]
    shown = b""
    with subprocess.Popen(command, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(theirs)
        with suppress(OSError):
            while more := os.read(terminal, 4096):
                shown += more
    os.close(terminal)
    assert process.returncode == 0
    assert b"12/12" in shown
    assert (tmp_path / "results.json").read_text() == (example / "results.json").read_text()


def test_a_canvas_download_with_bad_submissions_in_it(labkit, tmp_path):
    borrowing = f"exec(open({str(LAB.solution)!r}).read().replace('__main__', ''))"
    download = {
        "onestudent_LATE_101_1_frogs-handin.zip": zipped({"frogs.py": RIGHT, "handin.json": "{}"}),
        "deuxélève_102_2_frogs-1.py": PARTLY,
        "three_103_3_work.zip": zipped({"frogs.py": RIGHT, "../escaped.py": ""}),
        "four_104_4_frogs.py": borrowing,
        "five_105_5_work.zip": zipped({"frogs.py": RIGHT, "a": "", "a/b": ""}),
        "six_106_6_work.rar": "Rar!",
    }
    write(tmp_path, {"submissions.zip": zipped(download)})
    done = labkit("grade", "frogs", "submissions.zip", "--out", "out", cwd=tmp_path)
    assert scores(tmp_path / "out") == {
        "101": 40,
        "102": 18,
        "103": 40,
        "104": 0,
        "105": 40,
        "106": None,
    }
    assert "Not read: 106 (six)" in done.stdout
    assert "late" in (tmp_path / "out" / "grades.csv").read_text(encoding="utf-8-sig")
    assert list(tmp_path.rglob("escaped.py")) == []


@pytest.mark.skipif(sys.platform != "linux", reason="takes Linux's confinement away")
def test_nothing_runs_without_confinement_unless_asked(tmp_path):
    trace = tmp_path / "ran"
    write(tmp_path, {"work/s01/frogs.py": RIGHT + f"open({str(trace)!r}, 'w')".encode()})
    command = [*wrapper("no-landlock", "no-chroot"), *GRADE, "work"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, trace.exists()) == (1, False)
    assert "--unconfined" in done.stderr
    subprocess.run([*command, "--unconfined"], cwd=tmp_path, check=True)
    assert trace.exists()


def processes_using(folder):
    """Every process of a run has this temporary folder, or one within it, in its environment."""
    found = []
    for path in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            found += [path.parent.name] * (f"TMPDIR={folder}".encode() in path.read_bytes())
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("end", ["ctrl-c", "kill"])
def test_an_interrupted_run_leaves_nothing_and_goes_on_next_time(labkit, tmp_path, end):
    endless = RIGHT.replace(b"furthest = 0", b"while True: pass")
    work = write(tmp_path / "work", {"s01/frogs.py": PARTLY, "s02/frogs.py": endless})
    out, temporary = tmp_path / "out", tmp_path / "temporary"
    temporary.mkdir()
    with subprocess.Popen(
        [*GRADE, work, "--out", out],
        env=os.environ | {"TMPDIR": str(temporary)},
        start_new_session=True,
        stderr=subprocess.PIPE,
    ) as process:
        wait_until(lambda: list(out.glob(".labkit/results/[!.]*")))
        assert len(processes_using(temporary)) >= 3
        os.killpg(process.pid, signal.SIGINT) if end == "ctrl-c" else process.kill()
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode != 0
    wait_until(lambda: not processes_using(temporary))
    assert list(temporary.glob("labkit-????????")) == []
    assert not (out / "results.json").exists()
    write(work, {"s02/frogs.py": RIGHT})
    assert "1 graded, 1 unchanged" in labkit("grade", "frogs", work, "--out", out).stdout
