import json
import os
import shutil
import signal
import sys

import pytest

from autograder.grading import cache, marking, pool
from autograder.grading.classes import grade_one, open_class
from autograder.grading.handin import Handin
from autograder.grading.telling import tell_outcome
from autograder.model.errors import LabkitError
from autograder.model.lab import load_lab
from autograder.model.result import Adjustment
from tests.grading.samples import LAB, PARTLY, RIGHT, scores, write


def grade(folder, out, lab=LAB, adjustments=None, more=()):
    handins = [Handin.at(path, path.name) for path in sorted(folder.iterdir())]
    with open_class(lab, [*handins, *more], out) as graded:
        graded.grade([folder], workers=1)
        graded.publish(adjustments)
    return graded


def test_only_what_changed_is_graded_again(tmp_path):
    names = ["s01", "s02", "s03", "s04", "s05"]
    work = write(tmp_path / "work", {f"{name}/frogs.py": PARTLY for name in names})
    out = tmp_path / "out"
    assert grade(work, out).fresh == set(names)
    write(work, {"s01/timestamp.txt": "later"})
    assert grade(work, out).fresh == set()

    write(work, {"s02/frogs.py": RIGHT, "s06/notes.txt": ""})
    shutil.rmtree(work / "s03")
    (out / "students" / "s04.html").unlink()
    write(out, {cache.PATTERN.format("s05"): "damaged", "students/mine.html": "the teacher's"})
    assert grade(work, out).fresh == {"s02", "s04", "s05", "s06"}
    assert scores(out) == {"s01": 18, "s02": 40, "s04": 18, "s05": 18, "s06": 0}
    assert list(out.rglob("s03*")) == []
    assert (out / "students" / "mine.html").read_text() == "the teacher's"


def test_the_version_follows_the_lab_the_libraries_and_the_confinement(tmp_path, monkeypatch):
    shutil.copytree(LAB.folder, tmp_path / "labs" / "frogs")
    write(tmp_path, {"solutions/frogs/frogs.py": RIGHT, "kit/autograder/__init__.py": ""})
    monkeypatch.delitem(sys.modules, "autograder")
    monkeypatch.syspath_prepend(tmp_path / "kit")
    lab = load_lab(tmp_path / "labs" / "frogs")
    versions = [cache.version_of(lab, False), cache.version_of(lab, True)]
    for name in ("labs/frogs/checks/track.py", "solutions/frogs/frogs.py", "kit/autograder/a.js"):
        write(tmp_path, {name: "changed"})
        versions.append(cache.version_of(lab, True))
    write(tmp_path, {"labs/frogs/__pycache__/a.pyc": ""})
    assert len(set(versions)) == 5
    assert cache.version_of(lab, True) == versions[-1]


def test_adjustments_and_absent_students_need_no_regrading(tmp_path):
    work, out = write(tmp_path / "work", {"s01/frogs.py": RIGHT}), tmp_path / "out"
    absent = [Handin("s02", "Student Two")]
    grade(work, out, more=absent)
    graded = grade(work, out, more=absent, adjustments={"s01": [Adjustment("Two days late", -8)]})
    assert (graded.fresh, graded.summaries["s01"].total) == (set(), 32)
    assert graded.result("s01").replay.scene().windows
    assert graded.result("s02").problem.kind == "Nothing handed in"
    assert "Two days late" in (out / "students" / "s01.html").read_text()
    assert grade(work, out, more=absent).summaries["s01"].total == 40
    assert "Two days late" not in (out / "students" / "s01.html").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers inherit the faults")
def test_a_dead_worker_or_a_broken_report_costs_one_student(tmp_path, monkeypatch):
    real = marking.write_student

    def write_student(out, result, student, *rest):
        if student == "s01" and result.sources:
            os.kill(os.getpid(), 9)
        if student == "s02" and result.sources:
            raise RecursionError("too deep")
        return real(out, result, student, *rest)

    work = write(tmp_path / "work", {f"s0{number}/frogs.py": RIGHT for number in (1, 2, 3)})
    out = tmp_path / "out"
    with monkeypatch.context() as patch:
        patch.setattr(marking, "write_student", write_student)
        graded = grade(work, out)
    assert scores(out) == {"s01": None, "s02": None, "s03": 40}
    steps = json.loads((out / "results.json").read_text())["students"]["s01"]["steps"]
    assert {step["status"] for step in steps.values()} == {"grader error"}
    with pytest.raises(LabkitError, match=r"s01: .*code -9.*\n.*s02: .*too deep"):
        tell_outcome(graded, out)
    assert grade(work, out).fresh == {"s01", "s02"}
    assert set(scores(out).values()) == {40}


def test_workers_can_be_spawned_as_on_macos(tmp_path, monkeypatch):
    monkeypatch.setattr(pool, "START_METHOD", "spawn")
    grade(write(tmp_path / "work", {"s01/frogs.py": RIGHT}), tmp_path / "out")
    assert scores(tmp_path / "out") == {"s01": 40}


@pytest.mark.skipif(sys.platform != "linux", reason="only forked workers inherit the faults")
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
    with pytest.raises(LabkitError, match="will not replace"), open_class(LAB, [], tmp_path):
        pass
    assert [path.read_text() for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_results_may_not_go_where_students_would_get_them():
    with pytest.raises(LabkitError, match="lab's own"), open_class(LAB, [], LAB.folder / "out"):
        pass


def test_two_runs_do_not_share_a_folder(tmp_path):
    refused = pytest.raises(LabkitError, match="Another labkit")
    with open_class(LAB, [], tmp_path), refused, open_class(LAB, [], tmp_path):
        pass


def test_one_submission_alone(tmp_path):
    result = grade_one(LAB, Handin.at(write(tmp_path, {"Frogs.py": RIGHT}), "s01"), [tmp_path])
    assert result.score == 40
    assert "Frogs.py" in result.notes[0]
