import json
import os
import shutil
import signal
import sys

import pytest

from autograder.grading import cache, class_report, pool, results
from autograder.grading.class_report import claim_report
from autograder.grading.plain_class import grade_class
from autograder.model.errors import LabkitError
from autograder.model.lab import load_lab
from autograder.model.result import Result
from tests.grading.samples import LAB, PARTLY, RIGHT, scores, write

forked = pytest.mark.skipif(sys.platform != "linux", reason="only forks inherit the faults")


def grade(folder, out, lab=LAB, confined=True):
    grade_class(lab, folder, out, workers=1, confined=confined)


def test_only_what_changed_is_graded_again(tmp_path, capsys):
    names = ["s01", "s02", "s03"]
    work = write(
        tmp_path / "work", {f"{name}/frogs.py": PARTLY + f"# {name}".encode() for name in names}
    )
    out = tmp_path / "out"
    grade(work, out)
    write(work, {"s01/timestamp.txt": "later", "s02/frogs.py": RIGHT, "s04/notes.txt": ""})
    shutil.rmtree(work / "s03")
    write(out, {"students/mine.html": "the teacher's"})
    grade(work, out)
    assert "2 graded, 1 unchanged" in capsys.readouterr().out
    assert scores(out) == {"s01": 18, "s02": 40, "s04": None}
    assert list(out.rglob("s03*")) == [] and len(list(out.glob(".labkit/results/*"))) == 3
    assert (out / "students" / "mine.html").read_text() == "the teacher's"
    grade(work, out, confined=False)
    assert "3 graded, 0 unchanged" in capsys.readouterr().out


def test_a_result_is_kept_only_for_the_same_lab_and_labkit(tmp_path, monkeypatch):
    shutil.copytree(LAB.folder, tmp_path / "labs" / "frogs")
    write(tmp_path, {"solutions/frogs/frogs.py": RIGHT, "kit/autograder/__init__.py": ""})
    monkeypatch.delitem(sys.modules, "autograder")
    monkeypatch.syspath_prepend(tmp_path / "kit")
    lab = load_lab(tmp_path / "labs" / "frogs")

    def outlasts(name):
        cache.Cache(tmp_path, lab).store("work", Result(lab="a", title="A", steps=[]), True)
        write(tmp_path, {name: "changed"})
        return cache.Cache(tmp_path, lab).load("work") is not None

    for name in ("labs/frogs/checks/track.py", "solutions/frogs/frogs.py", "kit/autograder/a.js"):
        assert not outlasts(name)
    for name in ("labs/frogs/__pycache__/a.pyc", "labs/frogs/README.md"):
        assert outlasts(name)


@forked
def test_a_dead_worker_costs_one_student_a_score_and_is_tried_again(tmp_path, monkeypatch, capsys):
    real = results.result_of

    def result_of(grader, chooser, work):
        if "dies" in work.files:
            os.kill(os.getpid(), 9)
        if "raises" in work.files:
            raise RecursionError("too deep")
        return real(grader, chooser, work)

    work = write(tmp_path / "work", {f"s0{number}/frogs.py": RIGHT for number in (1, 2, 3)})
    write(work, {"s01/dies": "", "s02/raises": ""})
    out = tmp_path / "out"
    with monkeypatch.context() as patch:
        patch.setattr(results, "result_of", result_of)
        with pytest.raises(LabkitError, match=r"s01: .*code -9.*\n.*s02: .*too deep"):
            grade(work, out)
    assert scores(out) == {"s01": None, "s02": None, "s03": 40}
    steps = json.loads((out / "results.json").read_text())["students"]["s01"]["steps"]
    assert {step["status"] for step in steps.values()} == {"grader error"}
    grade(work, out)
    assert "2 graded, 1 unchanged" in capsys.readouterr().out
    assert set(scores(out).values()) == {40}


@forked
def test_a_picture_that_cannot_be_drawn_costs_neither_the_score_nor_the_page(tmp_path, monkeypatch):
    monkeypatch.setattr(class_report.pages, "make_reel", lambda *_: os.kill(os.getpid(), 9))
    grade(write(tmp_path / "work", {"s01/frogs.py": RIGHT}), tmp_path / "out")
    assert "<b>40</b> / 40" in (tmp_path / "out/students/s01.html").read_text()


def test_workers_can_be_spawned_as_on_macos(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "START_METHOD", "spawn")
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    grade(write(tmp_path / "work", {"s01/frogs.py": RIGHT}), tmp_path / "out")
    assert scores(tmp_path / "out") == {"s01": 40}
    assert "PYTHONSAFEPATH" not in os.environ


@forked
def test_a_job_that_hangs_its_worker_is_given_up(monkeypatch):
    monkeypatch.setattr(pool, "MOST_SECONDS_A_JOB", 1)

    def setup(serve):
        serve(lambda job, failure: failure or (signal.pause() if job == "hangs" else job))

    with pool.Pool(setup, ["hangs", "next"], workers=1) as workers:
        assert list(workers.results()) == ["It took over 1 seconds.", "next"]


def test_a_broken_lab_stops_the_run_and_blames_nobody(tmp_path):
    shutil.copytree(LAB.folder, tmp_path / "labs" / "frogs")
    write(tmp_path, {"solutions/frogs/frogs.py": "def (", "work/s01/frogs.py": RIGHT})
    with pytest.raises(LabkitError, match="fails its own checks"):
        grade(tmp_path / "work", tmp_path / "out", load_lab(tmp_path / "labs" / "frogs"))
    assert not (tmp_path / "out" / "results.json").exists()


@pytest.mark.parametrize("name", ["index.html", "grades.csv", "results.json", "students/a.txt"])
def test_someone_elses_files_are_not_replaced(tmp_path, name):
    write(tmp_path, {name: "mine"})
    with pytest.raises(LabkitError, match="will not replace"), claim_report(LAB, tmp_path):
        pass
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_results_may_not_go_where_students_would_get_them():
    with pytest.raises(LabkitError, match="lab's own"), claim_report(LAB, LAB.folder / "out"):
        pass


def test_two_runs_do_not_share_a_folder(tmp_path):
    refused = pytest.raises(LabkitError, match="Another labkit")
    with claim_report(LAB, tmp_path), refused, claim_report(LAB, tmp_path):
        pass
