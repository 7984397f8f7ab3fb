"""`labkit similar`, on folders, downloads and courses."""

import shutil
import stat
import subprocess
import sys

import pytest

from autograder.model.lab import find_lab
from autograder.similarity.libraries import GRAPHICS_SOURCE
from tests.assignments.making import ART, DOORS, HUT, SCRIPT, built, write_files
from tests.course.graded import RIGHT, SmallCourse, enter_small_course, rows_of, run_here, zipped
from tests.course.making import contents
from tests.similarity.disguises import disguise
from tests.similarity.programs import drawing, write_class

ROSTER = "id,name,Pair\ns01,Student One,A\ns02,Élève Deux,A\ns03,Student Three,\ns04,Four,\n"


@pytest.fixture(autouse=True)
def art(tmp_path, monkeypatch):
    """A lab with a rubric and no solution."""
    monkeypatch.chdir(tmp_path)
    return built(tmp_path, ART)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def matches(out):
    rows = rows_of(out / "pairs.csv")
    return [(row["first"], row["second"]) for row in rows if float(row["share"]) > 0.8]


def left_out(out):
    return (out / "index.html").read_text().partition('id="left-out"')[2]


def test_a_class_with_a_copy_the_solution_and_untouched_work(tmp_path, out):
    lab = find_lab("snake")
    own, other = (lab.solutions / "right" / name for name in ("long_hand.py", "classes.py"))
    skeleton = lab.skeleton_copy.read_text()
    folder = write_class(
        tmp_path / "class",
        "snake.py",
        a=own.read_text(),
        b=other.read_text(),
        c=disguise(own.read_text()),
        d=disguise(lab.solution.read_text()),
        e=skeleton,
        f=skeleton,
    )
    for student in folder.iterdir():
        shutil.copy(lab.folder / "artwork.py", student)
    told = run_here("similar", "snake", folder, "--out", out)
    assert sorted(matches(out)) == [("a", "c"), ("d", "reference solution")]
    rows = rows_of(out / "pairs.csv")
    assert list(rows[0])[:3] == ["first", "second", "share"]
    assert rows == sorted(rows, key=lambda row: -float(row["share"]))
    assert "only in part: e, f." in told and "not proof" in told
    assert left_out(out).count("too little code") == 2


def test_a_class_in_which_nobody_has_begun(tmp_path, out):
    write_class(tmp_path / "class", "art.py", a="", b="print('To do')")
    assert "0 submissions compared" in run_here("similar", "art", "class", "--out", out)
    assert rows_of(out / "pairs.csv") == []


def test_libraries_and_other_exercises_are_no_match(tmp_path, out):
    older = GRAPHICS_SOURCE + drawing(7, 20)
    for seed in 1, 2:
        files = {"graphics.py": older, "zelle.py": older, "lecture.py": drawing(8, 20)}
        files["art.py"] = "import zelle\n" + drawing(seed)
        write_files(tmp_path / f"class/s{seed}", files)
    run_here("similar", "art", "class", "--out", out)
    assert matches(out) == []


def test_a_script_lab(tmp_path, out):
    lab = built(tmp_path / "other", HUT)
    write_class(tmp_path / "class", "my hut.py", a=disguise(SCRIPT), b=drawing(1, 1))
    run_here("similar", lab.folder, "class", "--out", out)
    assert matches(out) == [("a", "reference solution")]


def test_code_is_found_in_whichever_file_it_lies(tmp_path, out):
    lab = built(tmp_path / "other", DOORS)
    write_files(tmp_path / "class/a", {"doors.py": "import door", "door.py": drawing(1)})
    write_files(tmp_path / "class/b", {"doors.py": "import mine\nx = 1", "mine.py": drawing(1)})
    run_here("similar", lab.folder, "class", "--out", out)
    assert matches(out) == [("a", "b")]


def test_work_that_cannot_be_compared_is_listed(tmp_path, out):
    files = {"a/art.py": drawing(1), "b/work.zip": "no zip", "c/art.docx": "words"}
    files |= {"d/one.py": drawing(1), "d/two.py": drawing(2), "e/art.py": drawing(3) + "#" * 10**5}
    write_files(tmp_path / "class", files)
    assert "only in part: b, c, e." in run_here("similar", "art", "class", "--out", out)
    assert matches(out) == [("a", "d")]
    for reason in "did not read <code>work.zip", "no Python file", "cut at the limit":
        assert reason in left_out(out)


def test_the_latest_attempt_in_a_download_is_compared(tmp_path, out):
    files = {"one_101_1_art.py": drawing(3), "one_101_7_art-1.py": drawing(1)}
    (tmp_path / "canvas.zip").write_bytes(zipped(files | {"two_102_2_art.py": drawing(1)}))
    run_here("similar", "art", "canvas.zip", "--out", out)
    assert matches(out) == [("101", "102")]


def test_earlier_work_is_never_ranked_against_earlier_work(tmp_path, out):
    write_class(tmp_path / "now", "art.py", a=drawing(1), b=drawing(2))
    write_class(tmp_path / "fall", "art.py", a=drawing(2), b=drawing(3), c=drawing(3))
    (tmp_path / "spring.zip").write_bytes(zipped({"x/art.py": drawing(1), "y/art.py": drawing(3)}))
    run_here("similar", "art", "now", "--earlier=fall", "--earlier=spring.zip", "--out", out)
    assert sorted(matches(out)) == [("a", "spring.zip/x"), ("b", "fall/a")]
    assert "another term's" in run_here("similar", "art", "now", "--earlier=now", code=1)


def test_a_course_gives_the_work_that_counts_and_is_left_as_it_was(tmp_path, monkeypatch, out):
    earlier = SmallCourse(tmp_path / "last-year")
    earlier.submit("s01", RIGHT + drawing(4))
    monkeypatch.chdir(earlier.folder)
    earlier.grade()
    course = enter_small_course(tmp_path, monkeypatch, ROSTER)
    course.configure('[groups]\nsums = "pair"')
    assert "labkit grade sums" in course.run("similar", "sums", code=1)
    for programs in {"s01": 1, "s03": 3, "s04": 1}, {"s02": 1, "s03": 1, "s04": 4}:
        for student, seed in programs.items():
            course.grade(course.download({f"{student}/sums.py": RIGHT + drawing(seed)}))
    course.submit("s09", RIGHT)
    before = contents(course.folder), contents(earlier.folder)
    course.run("similar", "sums", "--earlier", "../last-year", "--out", out)
    assert sorted(matches(out)) == [("s01", "s03"), ("s04", "../last-year/s01")]
    assert "Student One with s02 (Élève Deux)" in (out / "pairs.csv").read_text()
    assert "not yet recorded" in left_out(out)

    download = write_class(tmp_path / "more", "sums.py", s01=drawing(5), s02=drawing(5))
    write_class(download, "sums.py", s03=drawing(6), s04=drawing(6))
    course.run("similar", "sums", download, "--out", out)
    assert matches(out) == [("s03", "s04")]
    for folder in "reports/sums", "reports", "record/new", "labs/sums/out":
        assert "another folder" in course.run("similar", "sums", "--out", folder, code=1)
    assert (contents(course.folder), contents(earlier.folder)) == before


def test_the_folder_is_private_and_nobody_elses(tmp_path, out):
    write_class(tmp_path / "class", "art.py", a=drawing(1), b=drawing(1))
    for _ in range(2):
        run_here("similar", "art", "class", "--out", out)
    for path in out, out / "index.html", out / "pairs.csv":
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0
    write_files(tmp_path / "site", {"index.html": "mine"})
    assert "will not replace" in run_here("similar", "art", "class", "--out", "site", code=1)
    assert (tmp_path / "site/index.html").read_text() == "mine"
    assert "holds the similar work" in run_here("grade", "art", "class", "--out", out, code=1)


def test_students_text_stays_text(tmp_path, out, browser):
    markup, name = "</mark><img src=x onerror=alert(1)>", "=<b>1+1\x1b[2J"
    code = drawing(1).replace("size):", f"size):  # {markup}")
    write_class(tmp_path / "class", "art.py", **{name: code, "b": code})
    assert "\x1b" not in run_here("similar", "art", "class", "--out", out)
    assert matches(out) == [("'=<b>1+1\\x1b[2J", "b")]
    tab, noise = browser.new_page(), []
    tab.on("console", lambda message: noise.append(message.text))
    tab.goto((out / "index.html").as_uri())
    assert "Similarity is not proof" in tab.inner_text("main")
    assert markup in tab.inner_text("#pairs") and "=<b>1+1" in tab.inner_text("summary")
    left, right = (side.bounding_box() for side in tab.locator(".code").all()[:2])
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    assert tab.locator("img").count() == 0 and noise == []


def test_a_missing_library_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "copydetect", None)
    assert "[course] extra" in run_here("similar", "art", code=1)


def test_listing_the_commands_does_not_load_the_library():
    code = "import sys, autograder.cli.similar; assert not {'copydetect', 'numpy'} & {*sys.modules}"
    subprocess.run([sys.executable, "-c", code], check=True)
