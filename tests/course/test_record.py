"""An instructor's ordinary slips give the right grade, or no grade and the reason."""

import json
import re
import shutil
import sqlite3
import threading
import zipfile
from pathlib import Path

import pytest

from autograder.exchange.course_side import make_exchange
from autograder.exchange.student_side import send
from autograder.files import atomic
from autograder.gradebook.book import Book
from tests.course.graded import (
    HALF,
    RIGHT,
    ROSTER,
    enter_small_course,
    moodle,
    rows_of,
    run_until_killed,
)
from tests.course.making import ME, contents


@pytest.fixture
def course(tmp_path, monkeypatch):
    return enter_small_course(tmp_path, monkeypatch)


def emailed(course, text, time="2030-01-30T12:00:00Z"):
    receipt = {"lab": "sums", "course": "", "time": time, "checksum": "", "files": []}
    files = {"sums.py": text, "handin.json": json.dumps(receipt)}
    return course.download(files, "sums-handin.zip")


def test_two_emailed_files_of_one_name_are_two_students_work(course):
    course.grade(emailed(course, RIGHT + "# one"), "--match", "sums-handin=s01")
    course.grade(emailed(course, HALF + "# two"), "--match", "sums-handin=s02")
    course.grade(
        emailed(course, HALF + "# two", "2030-01-30T13:00:00Z"), "--match", "sums-handin=s03"
    )
    assert course.totals() == {"s01": 10, "s02": 6, "s03": 6}
    assert "# one" in course.page("s01") and "# two" not in course.page("s01")


def test_emailed_files_that_nobody_has_placed_are_all_kept(course):
    course.grade(emailed(course, RIGHT))
    said = course.grade(emailed(course, HALF))
    strangers = {id: total for id, total in course.totals().items() if id.startswith("sums")}
    assert sorted(strangers.values()) == [6, 10] and course.totals()["s01"] is None
    assert "unmatched work may be theirs" in said
    assert "More than one" in course.grade("--match", "sums-handin=s01", code=1)
    course.grade(
        *(f"--match={id}={'s01' if total == 10 else 's02'}" for id, total in strangers.items())
    )
    assert course.totals() == {"s01": 10, "s02": 6, "s03": 0}


def test_a_students_later_email_counts_whichever_is_graded_first(course):
    course.grade(emailed(course, RIGHT, "2030-01-31T09:00:00Z"), "--match", "sums-handin=s01")
    course.grade(emailed(course, HALF), "--match", "sums-handin=s01")
    assert course.totals()["s01"] == 10


def test_correcting_the_roster_undoes_a_match_by_name_and_moves_the_mark(course):
    course.grade(course.download({moodle("Student One", 71): HALF + "# mine"}))
    course.mark("s01", "negate", 1, comment="Nearly.")
    Path("roster.csv").write_text(ROSTER.replace("One", "Uno") + "s04,Student One,,\n")
    course.run("export")
    assert course.totals() == {"s01": 0, "s02": 0, "s03": 0, "s04": 7}
    assert "# mine" not in course.page("s01") and "Nearly." in course.page("s04")
    assert [
        path.parts[1] for path in Path().glob("*/*/sums/sums.*") if "labs" not in path.parts
    ] == ["s04"] * 2


def test_a_mark_stays_behind_when_a_wrong_match_is_undone(course):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    course.mark("s01", "negate", 1, comment="Nearly.")
    course.grade(emailed(course, RIGHT), "--match", "sums-handin=s01")
    assert course.totals()["s01"] is None
    course.grade("--match", "sums-handin=s02")
    assert course.totals() == {"s01": 7, "s02": 10, "s03": 0}
    assert "Nearly." not in course.page("s02")


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_gradebook_stops_every_grade_until_a_person_says(course, damage):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    course.mark("s01", "negate", 1)
    backup = Path("gradebook.db").read_bytes()
    damage(Path("gradebook.db"))
    for command in ("grade", "export", "feedback", "grade"):
        assert "marks for sums may be lost" in course.run(command, "sums", code=1)
    Path("gradebook.db").write_bytes(backup)
    course.grade()
    assert course.totals()["s01"] == 7
    damage(Path("gradebook.db"))
    course.grade("--forget-marks")
    assert course.totals()["s01"] == 6


def test_an_exchange_that_is_away_is_not_an_empty_one(course, tmp_path):
    Path("roster.csv").write_text(f"id\n{ME}\ns02\n")
    course.configure('exchange = "../exchange"')
    make_exchange(tmp_path / "exchange/cs101")
    send(tmp_path / "exchange/cs101", "sums", {"sums.py": RIGHT.encode()}, "key")
    course.run("collect", "sums")
    course.grade()
    (tmp_path / "exchange").rename(tmp_path / "away")
    for command in ("collect", "export", "feedback"):
        assert "cannot reach the exchange" in course.run(command, "sums", code=1)
    assert "cannot reach the exchange" in course.grade()
    assert course.totals() == {ME: None, "s02": None}
    assert not (tmp_path / "exchange").exists()
    (tmp_path / "away").rename(tmp_path / "exchange")
    course.run("export")
    assert course.totals() == {ME: 10, "s02": 0}


def marked_and_matched(course):
    """Return a later download, which moves the marked work to another id as it is filed."""
    first = {moodle("Nickname", 71): HALF, moodle("Élève Deux", 72): HALF + "# first"}
    course.grade(course.download(first), "--match", "moodle-71=s01")
    course.mark("s01", "negate", 1)
    Path("roster.csv").write_text(ROSTER.replace("s01,Student", "u1,Student"))
    return course.download(first | {moodle("Élève Deux", 72): RIGHT}, day=2)


def test_a_kill_at_any_moment_of_filing_loses_nothing(course, tmp_path):
    arguments = ["grade", "sums", "--unconfined", marked_and_matched(course)]
    shutil.copytree(course.folder, tmp_path / "before")
    for renames in range(100):
        for path in course.folder.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        shutil.copytree(tmp_path / "before", course.folder, dirs_exist_ok=True)
        assert run_until_killed(arguments, renames)
        is_filed = len(list(Path("record/sums").glob("[!.]*/"))) and Path("autograded/u1").exists()
        course.run(*arguments)
        assert course.totals() == {"u1": 7, "s02": 10, "s03": 0}
        if is_filed:
            break
    assert renames > 6


@pytest.mark.parametrize("writes", range(5))
def test_a_full_disk_while_filing_loses_nothing(course, monkeypatch, writes):
    download, real, left = marked_and_matched(course), atomic._write, iter(range(writes))

    def write(path, data, durable):
        real(path, data[: len(data) // 2], durable)
        if next(left, None) is None:
            raise OSError(28, "No space left on device")
        real(path, data, durable)

    with monkeypatch.context() as patch:
        patch.setattr(atomic, "_write", write)
        assert "No space left" in course.grade(download, code=1)
    course.grade(download)
    assert course.totals() == {"u1": 7, "s02": 10, "s03": 0}


@pytest.mark.parametrize(
    "mark", [{"step": "negate", "score": 4}, {"step": "whole-lab", "extra": 4}]
)
@pytest.mark.parametrize("way", ["resolve", "confirm", "change"])
def test_a_resubmission_under_a_mark_has_no_total_until_a_person_confirms_it(course, mark, way):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    course.mark("s01", **mark)
    course.grade(course.download({"one_101_2_sums-1.py": RIGHT}))
    for _ in range(2):
        assert "work changed under a mark: s01" in course.run("export", code=1)
    assert rows_of(Path("exports/grades.csv"))[0]["total"] == ""
    assert course.results()["s01"]["score"] is None
    assert "Held back" in course.run("feedback", "sums", code=1)
    if way == "confirm":
        course.grade("--confirm", "s01")
    else:
        course.mark("s01", **(mark if way == "resolve" else {"step": mark["step"]}))
    course.run("export")
    assert course.totals()["s01"] == (14 if "extra" in mark and way != "change" else 10)


def test_a_corrected_check_leaves_a_mark_counting_and_listed(course):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    course.mark("s01", "negate", 1)
    Path("submitted/s01/sums/sums.py").write_text(RIGHT)
    assert "Your mark for s01 in negate still counts" in course.grade()
    assert course.totals()["s01"] == 7
    assert "still counts" not in course.grade("--confirm", "s01")


def test_a_mark_saved_during_a_regrade_waits_for_it_and_stands(course, monkeypatch):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    course.mark("s01", "negate", 1)
    course.set_steps(double=6, negate=8)

    def save_mark():
        with sqlite3.connect(course.folder / "gradebook.db", timeout=60) as database:
            database.execute("update grade set manual_score = 7 where manual_score is not null")

    marker, real = threading.Thread(target=save_mark), Book.write

    def write(*arguments):  # the marks have been read by now
        marker.start()
        marker.join(0.5)
        real(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Book, "write", write)
        course.grade()
    marker.join()
    course.run("export")
    assert course.totals()["s01"] == 13


def test_work_that_cannot_be_read_is_kept_and_listed_until_a_person_mends_it(course):
    files = {"one_101_1_sums.rar": "Rar!", "two_102_2_sums.ipynb": "{}"}
    files |= {"three_103_3_a.py": RIGHT, "three_103_4_b.py": HALF}
    said = course.grade(course.download(files))
    assert course.totals() == {"s01": None, "s02": None, "s03": None}
    for words in ("Not read: s01", "File missing: s02", "Ambiguous files: s03"):
        assert words in said
    assert set(contents(Path("submitted")).values()) >= {text.encode() for text in files.values()}
    Path("submitted/s01/sums/sums.py").write_text(RIGHT)
    Path("submitted/s03/sums/a.py").unlink()
    for step in ("double", "negate"):
        course.mark("s02", step, 2)
    course.grade()
    assert course.totals() == {"s01": 10, "s02": 4, "s03": 6}


@pytest.mark.parametrize("content", [b"", b"\xff{damaged", None])
def test_nothing_under_reports_is_needed(course, content):
    course.grade(course.download({"one_101_1_sums.py": HALF, "two_102_2_sums.py": RIGHT}))
    course.mark("s01", "negate", 1, comment="Nearly.")
    course.run("export")
    good = contents(Path("reports"))
    for command in ("feedback", "export", "grade"):
        for path in good:
            path.unlink() if content is None else path.write_bytes(content)
        course.run(command, "sums")
        assert course.totals() == {"s01": 7, "s02": 10, "s03": 0}
        assert "Nearly." in course.page("s01")
    assert b"7 / 10" in zipfile.ZipFile("feedback/sums-feedback.zip").read("s01/sums.html")


def test_half_a_page_is_written_again(course):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    whole = course.page("s01")
    Path("reports/sums/students/s01.html").write_text(whole.replace("<b>6</b>", "<b>9</b>"))
    course.grade()
    assert course.page("s01") == whole


def version_in(said):
    return re.search(r"\S+:[0-9a-f]{8}", said)[0]


@pytest.mark.parametrize("way", ["use", "put back"])
def test_deleting_a_folder_withdraws_all_its_versions_and_can_be_undone(course, tmp_path, way):
    download = course.download({"one_101_2_sums.py": RIGHT, "two_102_3_sums.py": HALF})
    course.grade(course.download({"one_101_1_sums.py": HALF}, "first.zip"))
    course.grade(download)
    course.mark("s01", "negate", 1)
    shutil.move("submitted/s01", tmp_path / "trash")
    said = course.grade(download)
    assert "their work is withdrawn" in said and course.totals()["s01"] == 0
    if way == "put back":
        shutil.move(tmp_path / "trash", "submitted/s01")
    course.grade(*(["--use", version_in(said)] if way == "use" else []))
    assert course.totals()["s01"] == 7


def test_a_download_given_by_mistake_can_be_taken_back(course):
    course.grade(course.download({"one_101_2_sums.py": RIGHT}))
    wrong = course.download({"one_101_8_sums.py": HALF, "two_102_9_sums.py": HALF}, "wrong.zip")
    course.grade(wrong)
    course.grade(wrong, "--withdraw")
    assert course.totals() == {"s01": 10, "s02": 0, "s03": 0}


@pytest.mark.parametrize(
    "files", [{"one_101_9_sums.py": "# Sums: 10 of 10\n"}, {"s01/sums.py": ""}]
)
def test_emptiness_displaces_nothing(course, files):
    course.grade(course.download({"one_101_2_sums.py": RIGHT}))
    assert "Not counted" in course.grade(course.download(files))
    Path("submitted/s01/sums/sums.py").unlink()
    course.grade()
    assert course.totals()["s01"] == 10 and Path("submitted/s01/sums/sums.py").exists()


def test_where_nothing_says_which_version_is_later_a_person_chooses(course, tmp_path):
    (tmp_path / "fix.py").write_text(RIGHT)
    course.grade(tmp_path / "fix.py", "--match", "fix.py=s01")
    said = course.grade(course.download({"one_101_2_sums.py": HALF}))
    assert "two versions: s01" in said and course.totals()["s01"] is None
    course.grade("--use", re.search(r"fix-\S+:\w+", said)[0])
    assert course.totals()["s01"] == 10


def test_a_moodle_zip_and_an_unzipped_download_have_no_common_order(course, tmp_path):
    course.grade(course.download({moodle("Student One", 71): RIGHT}, day=3))
    shutil.unpack_archive(course.download({moodle("Student One", 71): HALF}), tmp_path / "monday")
    assert "two versions: s01" in course.grade(tmp_path / "monday")


def test_use_undoes_a_repair(course):
    course.grade(course.download({"one_101_2_sums.py": HALF}))
    Path("submitted/s01/sums/sums.py").write_text(RIGHT)
    course.grade()
    course.grade("--use", "canvas-101")
    assert course.totals()["s01"] == 6


def test_the_same_files_for_a_second_student_are_asked_about(course, tmp_path):
    (tmp_path / "sums.py").write_text(RIGHT)
    course.grade(tmp_path / "sums.py", "--match", "sums=s01")
    said = course.grade(tmp_path / "sums.py", "--match", "sums=s02", code=1)
    course.grade("--match", re.search(r"sums-\w+=s01,s02", said)[0])
    assert course.totals() == {"s01": 10, "s02": 10, "s03": 0}


def test_a_match_is_about_the_file_just_given_whatever_the_browser_called_it(course):
    course.grade(emailed(course, RIGHT), "--match", "sums-handin=s01")
    second = emailed(course, HALF).rename(course.folder.parent / "sums-handin (1).zip")
    course.grade(second, "--match", "sums-handin=s02")
    assert course.totals() == {"s01": 10, "s02": 6, "s03": 0}


@pytest.mark.parametrize(
    "files", [{"sums.py": RIGHT, "old/sums.py": HALF}, {"lab1/sums.py": RIGHT}, {"mine.py": RIGHT}]
)
@pytest.mark.parametrize(("name", "options"), [("s01", []), ("Archive", ["--match=Archive=s01"])])
def test_an_emailed_zip_that_is_a_students_is_one_piece_of_work(course, files, name, options):
    course.grade(course.download(files, f"{name}.zip"), *options)
    assert course.totals() == {"s01": 10, "s02": 0, "s03": 0}


def test_downloads_side_by_side_are_all_read(course, tmp_path):
    monday = course.download({"one_101_1_sums.py": HALF, "two_102_2_sums.py": HALF})
    shutil.unpack_archive(monday, tmp_path / "Downloads/submissions")
    wednesday = {"one_101_8_sums-1.py": RIGHT, "three_103_9_sums.py": RIGHT}
    course.download(wednesday, "Downloads/submissions (1).zip")
    (tmp_path / "Downloads/gradebook.csv").touch()
    course.grade(tmp_path / "Downloads")
    assert course.totals() == {"s01": 10, "s02": 6, "s03": 10}


def test_moving_a_folder_is_a_match_and_its_marks_go_along(course):
    course.grade(course.download({"one_101_1_sums.py": HALF, "nick_999_2_sums.py": HALF + "#"}))
    course.mark("canvas-999", "negate", 1)
    Path("submitted/canvas-999").rename("submitted/s03")
    course.grade()
    assert course.totals() == {"s01": 6, "s02": 0, "s03": 7}


def test_work_put_beside_the_labs_folder_is_no_zero(course):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    Path("submitted/s03").mkdir()
    Path("submitted/s03/sums.py").write_text(RIGHT)
    assert "outside any lab's folder: s03" in course.grade()


def test_an_older_gradebook_is_noticed(course):
    course.grade(course.download({"one_101_1_sums.py": HALF}))
    older = Path("gradebook.db").read_bytes()
    course.mark("s01", "negate", 1)
    course.grade()
    Path("gradebook.db").write_bytes(older)
    assert "marks for sums may be lost" in course.run("export", code=1)


def test_losing_all_of_submitted_withdraws_nobody(course):
    course.grade(course.download({"one_101_2_sums.py": RIGHT, "two_102_3_sums.py": HALF}))
    Path("submitted/s02/sums/sums.py").write_text(RIGHT)
    course.grade()
    shutil.rmtree("submitted")
    course.grade()
    assert course.totals() == {"s01": 10, "s02": 10, "s03": 0}


def test_a_folder_copied_to_another_student_and_changed_is_no_repair_of_the_first(course):
    course.grade(course.download({"one_101_2_sums.py": RIGHT}))
    shutil.copytree("submitted/s01", "submitted/s02")
    Path("submitted/s02/sums/sums.py").write_text(HALF)
    course.grade()
    assert course.totals() == {"s01": 10, "s02": 6, "s03": 0}


@pytest.mark.parametrize("content", ["", None])
def test_a_lost_record_is_never_taken_for_an_empty_one(course, content):
    course.grade(course.download({"one_101_2_sums.py": RIGHT}))
    path = Path("record/sums/record.json")
    path.unlink() if content is None else path.write_text(content)
    assert "Restore it from a backup" in course.grade(code=1)


def test_damaged_work_in_the_record_has_no_score_until_it_is_given_again(course):
    download = course.download({"one_101_2_sums.py": RIGHT})
    course.grade(download)
    [stored] = Path("record/sums").glob("*/sums.py")
    stored.write_text(HALF)
    shutil.rmtree("reports")
    assert "Give its download again" in course.grade(code=1)
    course.grade(download)
    assert course.totals()["s01"] == 10


def test_a_class_folder_may_hold_a_students_document(course, tmp_path):
    course.grade(
        course.download({"all/s01/sums.py": RIGHT, "all/Eleve Deux.docx": "PK", "list.csv": ""})
    )
    assert course.totals() == {"s01": 10, "s02": None, "s03": 0}


def test_files_that_keep_their_own_names_are_matched_by_those_or_listed(course):
    files = {"sums - Student One.py": RIGHT, "sums.py": HALF, "sums(1).py": HALF + "#"}
    assert "not matched to anyone" in course.grade(course.download(files))
    totals = course.totals()
    assert (totals["s01"], totals["s02"], len(totals)) == (10, None, 5)
