"""LMS downloads, graded inside a course."""

import shutil
from pathlib import Path

import pytest

from autograder.course.matching import Person, match
from tests.course.graded import HALF, RIGHT, ROSTER, enter_small_course, moodle, zipped


@pytest.fixture
def course(tmp_path, monkeypatch):
    return enter_small_course(tmp_path, monkeypatch)


def test_a_later_download_adds_to_the_first(course):
    course.configure('[due]\nsums = "2020-01-31"\n[late]\npercent_per_day = 50\n')
    handin = zipped({"sums.py": RIGHT, "timestamp.txt": "2031-01-01 00:00:00.000000 UTC"})
    first = {"onestudent_101_1_sums.py": HALF, "renamed_LATE_102_2_sums-handin.zip": handin}
    said = course.grade(course.download(first))
    assert "with any penalty left to it: s02" in said
    assert course.totals() == {"s01": 6, "s02": 10, "s03": 0}

    later = {"onestudent_101_3_sums-1.py": RIGHT, "threestudent_103_4_sums.py": HALF}
    said = course.grade(course.download(later))
    assert "s01 (Student One): 6 -> 10" in said and "nothing handed in -> 6" in said
    assert course.totals() == {"s01": 10, "s02": 10, "s03": 6}
    assert HALF in [path.read_text() for path in Path("record/sums").glob("*/sums.py")]

    Path("submitted/s03/sums/sums.py").write_text(RIGHT)
    course.grade(course.download(later))
    assert course.totals()["s03"] == 10, "the instructor's repair stands"


@pytest.mark.parametrize("order", ["MW", "WM", "MWM", "WMW"])
@pytest.mark.parametrize(
    ("monday", "wednesday"),
    [
        ("one_101_5_sums.py", "one_101_9_sums-1.py"),
        (moodle("Student One", 71), moodle("Student One", 71)),
        ("S_s01_attempt_2030-01-01-23-00-00_sums.py", "S_s01_attempt_2030-01-03-08-00-00_sums.py"),
        (
            "5-7 - Student One - Jan 1, 2030 900 PM/sums.py",
            "5-7 - Student One - Jan 3, 2030 800 AM/sums.py",
        ),
    ],
    ids=["canvas", "moodle", "blackboard", "brightspace"],
)
def test_the_resubmission_counts_in_any_order_of_downloads(course, monday, wednesday, order):
    downloads = {"M": ({monday: HALF}, 1), "W": ({wednesday: RIGHT}, 3)}
    for files, day in map(downloads.get, order):
        said = course.grade(course.download(files, day=day))
    assert course.totals()["s01"] == 10
    assert ("Not counted" in said) == order.endswith("M")


def test_going_back_to_earlier_files_counts_if_the_platform_says_so(course):
    for day, text in enumerate([HALF, RIGHT, HALF], 1):
        course.grade(course.download({moodle("Student One", 71): text}, day=day))
    assert course.totals()["s01"] == 6


def test_with_no_order_at_all_work_that_was_seen_before_does_not_come_back(course):
    for text in (HALF, RIGHT, HALF):
        said = course.grade(course.download({"s01/sums.py": text, "s02/sums.py": HALF}))
    assert course.totals()["s01"] == 10 and "Not counted" in said


def test_work_for_another_lab_is_named_and_a_whole_download_of_it_is_refused(course):
    course.set_steps(double=6, negate=3, square=1)
    shutil.copytree("labs/sums", "labs/words")
    words = "def double(word):\n    return word * 2\n"
    other = zipped({"words.py": words, "words_art.py": "x = 1\n"})
    files = {
        "one_101_1_words-handin.zip": other,
        "two_102_2_words-handin.zip": other,
        "two_102_3_mine.py": RIGHT,
        "three_103_4_words.py": RIGHT,
        "four_104_5_sums.py": Path("labs/sums/sums.py").read_text(),
    }
    said = course.grade(course.download(files))
    assert "Wrong lab: s01" in said and "scored 0: canvas-104 (four)\n" in said
    assert course.totals() == {"s01": None, "s02": 10, "s03": 10, "canvas-104": 0}

    files = {"two_102_6_words.py": words, "three_103_7_words-handin.zip": other}
    assert "work for words, not sums" in course.grade(course.download(files), code=1)
    assert Path("submitted/s02/sums/mine.py").exists()


def test_namesakes_wait_for_the_instructor_and_keep_their_marks(course):
    Path("roster.csv").write_text(ROSTER + "s04,Student One,s04@example.edu,\n")
    files = {moodle("Student One", 71): RIGHT, moodle("Student One", 74): HALF}
    said = course.grade(course.download(files | {moodle("Eleve Deux", 72): RIGHT}))
    assert "roster.csv: moodle-71 (Student One), moodle-74 (Student One)" in said
    assert course.totals()["s01"] == course.totals()["s04"] is None

    course.mark("moodle-74", "negate", 1)
    assert "s09 is not in roster.csv" in course.grade("--match", "moodle-71=s09", code=1)
    assert "under the id moodle-7." in course.grade("--match", "moodle-7=s01", code=1)
    course.grade("--match", "moodle-71=s01", "--match", "moodle-74=s04")
    assert course.totals() == {"s01": 10, "s02": 10, "s03": 0, "s04": 7}
    course.grade(course.download(files))
    assert course.totals() == {"s01": 10, "s02": 10, "s03": 0, "s04": 7}

    course.grade("--match", "moodle-71=s04", "--match", "moodle-74=s01")
    assert course.totals() == {"s01": 7, "s02": 10, "s03": 0, "s04": 10}


def test_a_corrected_roster_matches_earlier_work(course):
    course.grade(course.download({moodle("Student Five", 75): HALF}))
    Path("roster.csv").write_text(ROSTER + "s05,Student Five,,\n")
    course.grade()
    assert course.totals() == {"s01": 0, "s02": 0, "s03": 0, "s05": 6}


def test_a_namesake_in_a_later_download_replaces_nobody(course):
    course.grade(course.download({moodle("Student One", 71): RIGHT}))
    course.grade(course.download({moodle("Student One", 74): HALF}))
    assert course.totals() == {
        "s01": None,
        "s02": None,
        "s03": None,
        "moodle-71": 10,
        "moodle-74": 6,
    }


def test_odd_zips_cost_nobody_else_a_grade(course):
    one, two = (
        moodle(*each).removesuffix("sums.py") for each in (("Student One", 1), ("Élève Deux", 2))
    )
    files = {f"{one}work.zip": "not a zip", f"{two}sums.py": RIGHT, f"{two}timestamp.txt/x": ""}
    course.grade(course.download(files))
    assert not Path("submitted/s02/sums/timestamp.txt").exists(), "nbgrader would try to read it"
    assert course.totals() == {"s01": None, "s02": 10, "s03": 0}
    assert "is damaged" in course.page("s01")


def test_there_must_be_work_to_grade(course):
    assert "labkit grade sums DOWNLOAD" in course.grade(code=1)
    course.submit("s01", RIGHT)
    assert "alone" in course.grade("submitted/s01", code=1)
    course.grade("submitted")
    assert course.totals()["s01"] == 10


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ([("oneannmarie",)], [("Ann-Marie One",), ("Student Two",)], 0),
        ([("Deux, Élève",)], [("Student One",), ("ELEVE DEUX",)], 1),
        ([("Student One",)], [("Student One",), ("One, Student",)], None),
        ([("Student One",), ("Student One",)], [("Student One",)], None),
        ([("Student One", "1")], [("Student One", "2")], None),
        ([("Student One", "1")], [("Student One",), ("Renamed", "1")], 1),
        ([("", "", ("S01",))], [("", "", ("s01@example.edu",))], 0),
        ([("One", "", ("s01@example.edu",))], [("One", "", ("s01@example.org",))], None),
        ([("Student One", "", ("17",))], [("Élève Deux", "", ("17",))], None),
        ([("", "", ("",))], [("", "", ("",))], None),
    ],
)
def test_people_are_paired_only_on_evidence_that_singles_them_out(ours, theirs, expected):
    lists = ([Person(str(at), *each) for at, each in enumerate(side)] for side in (ours, theirs))
    found = match(*lists).get("0")
    assert (found and int(found.label)) == expected


GRADESCOPE = "submission_1:\n  :submitters:\n  - :name: A\n    :email: s01@example.edu\n"


@pytest.mark.parametrize(
    "files",
    [
        {"Sums_s01_attempt_2030-01-30-09-00-00_sums.py": RIGHT},
        {"5-7 - Student One - Jan 30, 2030 900 AM/sums.py": RIGHT, "index.html": ""},
        {"sums-submissions/sums-S02/sums.py": RIGHT},
        {"e/submission_1/sums.py": RIGHT, "e/submission_metadata.yml": GRADESCOPE},
    ],
    ids=["blackboard", "brightspace", "github", "gradescope"],
)
def test_each_platforms_sender_is_found_on_the_roster(course, files):
    roster = "id,name,email,GitHub username\ns01,Student One,s01@example.edu,s02\ns02,Two,,two\n"
    Path("roster.csv").write_text(roster)
    course.grade(course.download(files))
    assert course.totals() == {"s01": 10, "s02": 0}
