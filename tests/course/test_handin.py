import json
import os
import resource
import shutil
import subprocess
import sys
import zipfile
from datetime import date, timedelta
from pathlib import Path

import pytest

from autograder.course.collect import collect
from autograder.files.atomic import write_file
from autograder.model.lab import load_lab
from autograder.student.handin import hand_in, show_receipt
from autograder.student.receipts import receipts_in
from tests.course.making import (
    ME,
    SOLUTION,
    append,
    configure,
    edit,
    fetch,
    new_course,
    placed,
    release_frogs,
)


def start(tmp_path, shared):
    course, work = new_course(tmp_path, shared), tmp_path / "home/frogs"
    fetch(release_frogs(course), work)
    return course, work


def inside(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_an_editable_file_is_sent_a_saved_game_is_not_and_a_changed_given_file_is_named(
    tmp_path, monkeypatch, capsys
):
    course, work = new_course(tmp_path, shared=False), tmp_path / "home/frogs"
    (course.folder / "labs/frogs/lab.toml").write_text(
        'title = "Frogs"\ngiven = ["art.py"]\neditable = ["theme.ini"]\nsaved = ["game.json"]\n'
        '[[steps]]\nname = "winner"\n'
    )
    for name in ("art.py", "theme.ini"):
        write_file(course.folder / "labs/frogs" / name, "# released\n")
    fetch(release_frogs(course), work)
    monkeypatch.setattr("autograder.student.handin._score", lambda *_: None)
    assert hand_in(load_lab(work)).changed_given == []
    for name in ("art.py", "theme.ini", "game.json"):
        write_file(work / name, "# mine\n")
    show_receipt(receipt := hand_in(load_lab(work)))
    assert receipt.files == ["frogs.py", "theme.ini"]
    assert "Left out: your changes to art.py" in capsys.readouterr().out


def test_with_no_exchange_it_makes_a_zip_and_keeps_every_version(tmp_path, labkit):
    _, work = start(tmp_path, shared=False)
    assert "Nothing has been handed in" in labkit("handin", "--list", cwd=work).stdout
    (work / "frogs.py").write_text("def race(:\n")
    said = labkit("handin", cwd=work).stdout
    assert "NOT SUBMITTED YET" in said and str(work / "frogs-handin.zip") in said
    assert "0/40" in said

    (work / "frogs.py").write_text(SOLUTION)
    for name in ("frogs_plus.py", "pictures/é.png", "check-report.html", "timestamp.txt"):
        (work / name).write_text("# more\n")
    for name in ("frogs-pack (1).zip", "frogs-pack-2/frogs/frogs.py", "art-pack/a.gif"):
        write_file(work / name, "downloaded")
    (work / "link.py").symlink_to(work / "frogs.py")
    receipt = json.loads(labkit("handin", "--json", cwd=work).stdout)
    own = ["art-pack/a.gif", "frogs.py", "frogs_plus.py", "pictures/é.png"]
    assert (receipt["submitted"], receipt["score"], receipt["max_score"]) == (False, 40, 40)
    assert (receipt["files"], receipt["left_out"]) == (own, ["link.py"])
    sent = inside(receipt["path"])
    assert sorted(sent) == sorted([*own, "handin.json"])
    assert json.loads(sent["handin.json"])["checksum"] == receipt["checksum"]

    history = json.loads(labkit("handin", "--list", "--json", cwd=work).stdout)["handins"]
    assert [inside(each["copy"])["frogs.py"] for each in history] == [
        b"def race(:\n",
        SOLUTION.encode(),
    ]
    assert f"40/40  {receipt['checksum'][:12]}" in labkit("handin", "--list", cwd=work).stdout


def test_the_receipt_has_the_time_and_checksum_that_collect_finds(tmp_path):
    course, work = start(tmp_path, shared=True)
    receipt = hand_in(load_lab(work))
    collect(course, "frogs")
    mine = placed(course)[ME]  # it would have a remark if its files did not fit the checksum
    assert receipt.submitted and (mine.time, mine.remarks) == (receipt.time, [])
    assert not (work / "frogs-handin.zip").exists()


@pytest.mark.parametrize("shared", [True, False])
def test_the_receipt_gives_the_deadline_and_says_late(tmp_path, monkeypatch, capsys, shared):
    def receipt():
        show_receipt(hand_in(load_lab(work)))
        return capsys.readouterr().out

    def move_deadline(due, late=""):
        extension = '"s02" = { frogs = "2999-01-01" }'
        pack = release_frogs(configure(course, f'frogs = "{due}"', late, extension))
        if not shared:  # a handin asks the exchange itself
            assert "the deadline is" in fetch(pack, work)[0]

    course, work = start(tmp_path, shared)
    monkeypatch.setattr("autograder.student.handin._score", lambda *_: None)
    assert "Deadline" not in receipt()
    move_deadline("2900-01-15 12:00")
    said = receipt()
    assert "Deadline: 2900-01-1" in said and " late," not in said
    move_deadline(f"{date.today() - timedelta(days=3)}", "grace_minutes = 10000")
    assert " late," not in receipt()
    move_deadline("2001-01-15 12:00")
    assert "late, unless you have an extension" in receipt()
    assert [kept.late for kept in receipts_in(work)] == [None, False, False, True]
    assert "2999-" not in (work / "release.json").read_text()


def test_broken_checks_do_not_stop_a_handin(tmp_path):
    _, work = start(tmp_path, shared=True)
    append(work / "test_frogs.py", "def (")
    receipt = hand_in(load_lab(work))
    assert (receipt.submitted, receipt.score, receipt.files) == (True, None, ["frogs.py"])


def test_an_edited_sample_goes_along(tmp_path):
    _, work = start(tmp_path, shared=False)
    edit(work / "sample.py", "gold", "red")
    assert hand_in(load_lab(work)).files == ["frogs.py", "sample.py"]


def test_exit_codes_tell_a_script_what_happened(tmp_path, labkit):
    course, work = start(tmp_path, shared=True)
    shutil.rmtree(course.exchange)
    receipt = json.loads(labkit("handin", "--json", cwd=work, code=3).stdout)
    assert not receipt["submitted"] and "exchange" in receipt["problem"]
    assert Path(receipt["path"]).is_file()
    (work / "frogs.py").rename(work / "Frogs (1).py")
    failure = json.loads(labkit("handin", "--json", cwd=work, code=1).stdout)
    assert not failure["submitted"] and "If Frogs (1).py is your work" in failure["error"]


@pytest.mark.parametrize("lacks", ["nothing", "a name", "a name and a release"])
def test_a_students_own_tests_do_not_name_the_lab(tmp_path, labkit, lacks):
    _, work = start(tmp_path, shared=False)
    work = work.rename(work.with_name("my lab"))
    write_file(work / "pond.py", "")
    write_file(work / "test_pond.py", "# The autograder does not test this.")
    if "name" in lacks:
        edit(work / "lab.toml", 'name = "frogs"\n', "")
    if "release" in lacks:
        (work / "release.json").unlink()
    receipt = json.loads(labkit("handin", "--json", cwd=work).stdout)
    assert receipt["lab"] == "frogs" and {"frogs.py", "test_pond.py"} <= set(receipt["files"])


KILLED_WHILE_SENDING = """
import os
from autograder.cli import main
os.fsync = lambda _: os.kill(os.getpid(), 9)
main(["handin"])
"""


def test_a_killed_handin_never_replaces_a_good_one(tmp_path):
    course, work = start(tmp_path, shared=True)
    good = hand_in(load_lab(work))
    (work / "frogs.py").write_text("# second\n")
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_SENDING], cwd=work).returncode == -9
    collect(course, "frogs")
    assert [arrival.time for arrival in placed(course)[ME].arrivals] == [good.time]


@pytest.mark.parametrize("shared", [True, False])
def test_a_full_disk_never_replaces_a_good_handin(tmp_path, labkit, shared):
    _, work = start(tmp_path, shared)
    good = Path(hand_in(load_lab(work)).path)
    before = sorted(good.parent.iterdir()), good.stat().st_ctime_ns
    (work / "pictures/big.png").write_bytes(os.urandom(50_000))

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    unwritten = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = labkit("handin", cwd=work, code=1, preexec_fn=limit, env=unwritten)
    assert "NOT HANDED IN" in done.stderr
    assert (sorted(good.parent.iterdir()), good.stat().st_ctime_ns) == before
