import os
import time
from datetime import datetime, timedelta, timezone
from zipfile import ZipFile

import pytest

from autograder.course.collect import collect
from autograder.exchange.student_side import newest_feedback
from autograder.files.folders import MOST_FILE_MB, MOST_FILES
from autograder.model.errors import LabkitError
from tests.course.making import ME, configure, contents, new_course, placed, rename, send

LONG_AGO = "2020-01-01 00:00:00.000000 UTC"


@pytest.fixture
def course(tmp_path):
    return new_course(tmp_path)


def submitted(course):
    return (course.submitted("frogs", ME) / "frogs.py").read_text()


def remarks(course):
    """Collect, and return what that found odd."""
    return " ".join(
        line for line in collect(course, "frogs") if "!" in line and "day late" not in line
    )


def tick():
    time.sleep(0.02)  # the file system's clock moves in steps


def deadline_now(course, late=""):
    tick()
    course = configure(course, f"frogs = {datetime.now(timezone.utc).isoformat()}", late)
    tick()
    return course


def days_late(course):
    return course.days_late("frogs", ME, placed(course)[ME].time)


def test_the_latest_counts_and_every_version_is_kept(course, labkit):
    send(course, "first", **{"dropped.py": b""})
    collect(course, "frogs")
    for text in ("second", "third"):
        tick()
        send(course, text)
    said = labkit("collect", "frogs", cwd=course.folder / "labs").stdout
    assert "new  3 versions" in said and "Nothing from: s02" in said
    assert submitted(course) == "third"
    assert not (course.submitted("frogs", ME) / "dropped.py").exists()
    kept = course.folder.glob("record/frogs/*/frogs.py")
    assert {path.read_text() for path in kept} == {"first", "second", "third"}
    before = contents(course.folder)
    assert "0 new" in collect(course, "frogs")[-1] and contents(course.folder) == before


def test_a_false_name_gains_nothing(course):
    rename(send(course, "forged"), student="s02")
    assert "False name" in remarks(course)
    assert list(course.submissions("frogs")) == [ME]


def test_a_backdated_stamp_gains_nothing(course):
    course = deadline_now(course)
    handin = rename(send(course, "late"), stamp=LONG_AGO)
    (handin / "timestamp.txt").write_text(LONG_AGO)
    for path in (*handin.iterdir(), handin):
        os.utime(path, (0, 0))
    assert "Backdated" in remarks(course)
    assert days_late(course) == 1


@pytest.mark.parametrize("change", ["write", "add", "remove"])
def test_an_edit_after_the_deadline_makes_the_handin_late(course, change):
    handin = send(course, "on time", **{"art/a.py": b"", "art/b.py": b""})
    course = deadline_now(course)
    path = handin / "art" / ("c.py" if change == "add" else "a.py")
    path.unlink() if change == "remove" else path.write_text("better")
    assert "Backdated or edited" in remarks(course)
    assert days_late(course) == 1


def test_an_edit_after_collection_is_ignored(course):
    handin = send(course, "on time")
    course = deadline_now(course)
    assert remarks(course) == ""
    for path in (*handin.iterdir(), handin):
        path.chmod(0o750)  # as a restored backup would touch them
    assert remarks(course) == ""
    (handin / "frogs.py").write_text("better")
    assert "The edit is ignored" in remarks(course)
    assert (submitted(course), days_late(course)) == ("on time", 0)


def test_the_same_files_again_are_not_late_but_going_back_to_older_ones_is(course):
    send(course, "first")
    tick()
    send(course, "second")
    course = deadline_now(course)
    send(course, "second")
    collect(course, "frogs")
    assert days_late(course) == 0
    tick()
    send(course, "first")
    assert "1 day late" in collect(course, "frogs")[1]


def test_a_handin_too_late_to_score_does_not_displace_one_in_time(course):
    send(course, "on time")
    course = deadline_now(course, "most_days = 0")
    send(course, "too late")
    assert "too late to score" in remarks(course) and submitted(course) == "on time"
    due = course.due["frogs"].isoformat()
    extension = f'"{ME}" = {{ frogs = {datetime.now().date() + timedelta(days=2)} }}'
    course = configure(course, f"frogs = {due}", "most_days = 0", extension)
    assert remarks(course) == "" and submitted(course) == "too late"


def test_an_interrupted_nbgrader_submit_does_not_displace_a_whole_one(course):
    send(course, "whole")
    tick()
    (handin := send(course, "half")).joinpath("timestamp.txt").unlink()
    assert "interrupted" in remarks(course) and submitted(course) == "whole"
    (handin / "frogs.py").write_text("finished")
    (handin / "timestamp.txt").write_text(handin.name.split("+")[2])
    assert remarks(course) == "" and submitted(course) == "finished"


def test_no_link_is_followed_and_nothing_odd_stops_collect(course):
    solution, handin = course.lab("frogs").solution, send(course, "mine")
    (handin / "link.py").symlink_to(solution)
    (handin / "folder").symlink_to(solution.parent)
    os.mkfifo(handin / "pipe")
    (handin / os.fsdecode(b"\xff.py")).touch()
    (handin / "handin.json").write_text("[" * 5000)
    (handin / "/".join("d" * 40)).mkdir(parents=True)
    with (handin / "large").open("wb") as file:
        file.truncate((MOST_FILE_MB << 20) + 1)
    handin.with_name(f"{ME}+frogs+{LONG_AGO}+link").symlink_to(solution.parent)
    handin.with_name(f"{ME}+frogs+\x1b[2J+file").touch()
    handin.with_name(os.fsdecode(b"\xe9\xff+frogs+\xff+odd")).mkdir()
    (crowded := handin.with_name(f"{ME}+frogs+0001-01-01 00:00:00+many")).mkdir()
    for number in range(MOST_FILES + 1):
        (crowded / str(number)).touch()
    said = remarks(course)
    assert all(words in said for words in ("it is a link", "Not a directory", "Left out"))
    names = {path.name for path in contents(course.submitted("frogs", ME))}
    assert names == {"frogs.py", "\ufffd.py", "timestamp.txt", ".labkit.json"}


def test_the_instructors_repairs_are_never_lost(course):
    send(course, "first")
    collect(course, "frogs")
    (course.submitted("frogs", ME) / "frogs.py").write_text("repaired")
    collect(course, "frogs")
    assert submitted(course) == "repaired"
    send(course, "second")
    collect(course, "frogs")
    assert submitted(course) == "second"
    assert b"repaired" in contents(course.folder / "record").values()


def test_an_exchange_that_was_swapped_for_a_link_is_refused(course, tmp_path):
    (course.exchange).rename(tmp_path / "elsewhere")
    (course.exchange).symlink_to(tmp_path / "elsewhere")
    with pytest.raises(LabkitError, match="is a link or is not yours"):
        collect(course, "frogs")


def test_feedback_goes_by_the_exchange_and_the_rest_in_a_zip(course, labkit):
    assert "labkit grade frogs" in labkit("feedback", "frogs", cwd=course.folder, code=1).stderr
    send(course, "my_own = 1", secret="key")
    collect(course, "frogs")
    labkit("grade", "frogs", cwd=course.folder)
    labkit("feedback", "frogs", "--out", "pages.zip", cwd=course.folder)
    assert len(ZipFile(course.folder / "pages.zip").namelist()) == 2
    assert not contents(course.exchange / "feedback")

    assert "no way to reach: s02" in labkit("feedback", "frogs", cwd=course.folder).stdout
    assert b"my_own" in newest_feedback(course.exchange, "frogs", [b"key"])
    assert ZipFile(course.folder / "feedback/frogs-feedback.zip").namelist() == ["s02/frogs.html"]
