"""Assistants mark by keyboard, and their marks reach the LMS and the students."""

import pytest

from autograder.files.atomic import write_file
from tests.course.graded import rows_of, run_here
from tests.marking.art_class import NAMES, drawing

NASTY = '=1+1;@x, "<img src=x onerror=alert(1)>"'


@pytest.fixture
def visit(browser):
    """Opens a marking page in one browser profile, and fails on any error or alert in it."""
    context, trouble = browser.new_context(viewport={"width": 1366, "height": 768}), []

    def open_page(path):
        page = context.new_page()
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda event: trouble.append(event))
        page.on("console", lambda said: said.type == "error" and trouble.append(said.text))
        page.goto(path.as_uri())
        return page

    yield open_page
    context.close()
    assert not trouble


def press(page, *keys):
    for key in keys:
        if key.startswith(":"):
            page.keyboard.type(key[1:])
        else:
            page.keyboard.press(key)


def saved(page, path):
    with page.expect_download() as download:
        press(page, "s")
    download.value.save_as(path)
    return path


def test_two_assistants_mark_a_free_drawing(art, visit, tmp_path):
    run_here("mark", "art", "--split", "Ann,Bo")
    assert "Haddad" not in (art.folder / "marking/art-Ann.html").read_text()
    ann = visit(art.folder / "marking/art-Ann.html")
    assert ann.locator("#who option").all_inner_texts()[1] == "○ 2. s03 (Kim <b>Lee</b>)"
    assert ann.locator(".glance circle, .glance ellipse").count() >= 5
    press(ann, "1", "c", f":{NASTY}", "Enter", "Enter", "a", "c", ":Half typ")
    ann.reload()
    assert ann.inner_text("#label").startswith("s03")
    press(ann, "c", ":ed", "Enter", "w", ":-1.5", "Enter", "Enter")
    press(ann, "0", "c", "ArrowDown", "Enter", "Enter")
    assert ann.inner_text("#progress") == "3 of 3 have a total, 4 changes to save"
    first = saved(ann, tmp_path / "ann.csv")
    assert rows_of(first)[0]["comment"].startswith("'=1+1;'@x")

    bo = visit(art.folder / "marking/art-Bo.html")
    press(bo, "2", "Enter", "m", ":7,5", "Enter")
    bo.close()
    second = saved(visit(art.folder / "marking/art-Bo.html"), tmp_path / "bo.csv")

    assert "I put 6 marks" in run_here("mark", "art", first, second)
    sheet = "Student,ID,Section,Art (7)\n    Points Possible,,,10\n"
    sheet += "".join(f"{name},{number},A,\n" for number, name in enumerate(NAMES, 101))
    write_file(tmp_path / "canvas.csv", sheet)
    run_here("export", "art", "--canvas", tmp_path / "canvas.csv")
    totals = [row["Art (7)"] for row in rows_of(art.folder / "exports/art-canvas.csv")]
    assert totals[1:] == ["4", "6", "8.5", "7.5", "0", ""]

    def scores(student):
        return visit(art.folder / f"reports/art/students/{student}.html").inner_text("#scores")

    assert "✓ yes Has a background (4)\n✗ no Uses a loop (6)" in scores("s01")
    assert NASTY in scores("s01") and NASTY in scores("s05")
    assert "Half typed" in scores("s03") and "points taken off" in scores("s03")
    assert "yes" not in scores("s04") and "✗ no" not in scores("s04")

    # An assistant may correct their own mark, but an older file cannot undo that.
    press(ann, "ArrowLeft", "ArrowLeft", "2")
    later = saved(ann, tmp_path / "ann (1).csv")
    run_here("mark", "art", later, first)
    run_here("mark", "art", first)
    assert art.totals()[0] == "10"


def test_an_anonymous_page_names_nobody_and_its_marks_find_their_owners(art, visit, tmp_path):
    run_here("mark", "art", "--anonymous")
    page = visit(art.folder / "marking/art.html")
    for _ in NAMES[1:]:
        shown = page.inner_text("body")
        assert "'green'" in shown
        assert not [word for word in [*" ".join(NAMES).split(), "s0"] if word in shown]
        radius = int(shown.partition("100), ")[2].partition(")")[0])
        press(page, "m", f":{radius}", "Enter", "Enter")
    assert "Haddad" not in (art.folder / "marking/art.html").read_text()
    run_here("mark", "art", saved(page, tmp_path / "marks.csv"))
    assert art.totals() == ["6", "7", "8", "9", "10", "0"]


def test_a_mark_for_work_that_has_changed_is_not_applied_but_can_be_given_again(
    art, visit, tmp_path
):
    run_here("mark", "art")
    page = visit(art.folder / "marking/art.html")
    press(page, "a", "Enter", "1")
    file = saved(page, tmp_path / "marks.csv")
    art.submit("s01", drawing("Ada", 30), day=2)
    art.grade()
    assert "s01 (Ada Green) has changed" in run_here("mark", "art", file, code=1)
    art.submit("s02", drawing("José", 30), day=2)
    art.grade()
    assert art.totals()[:2] == ["", ""]
    run_here("mark", "art")
    page.reload()
    assert "An earlier version of this work had 4" in page.inner_text("#steps")
    page.click("text=Use that")
    run_here("mark", "art", saved(page, file))
    assert art.totals()[:2] == ["", "4"]


def test_a_page_that_is_written_again_shows_and_keeps_the_instructors_mark(art, visit, tmp_path):
    run_here("mark", "art")
    page = visit(art.folder / "marking/art.html")
    press(page, "a")
    run_here("mark", "art", saved(page, tmp_path / "marks.csv"))
    press(page, "n", "a")
    art.take("student,step,mark\ns01,picture,7\ns02,picture,3\n", options=["--overwrite"])
    run_here("mark", "art")
    page.reload()
    press(page, "c", ":Good", "Enter")
    assert "The gradebook has 3" in page.inner_text("#steps")
    press(page, "p", "c", ":Fine", "Enter")
    assert "s02" in run_here("mark", "art", saved(page, tmp_path / "marks.csv"), code=1)
    assert art.totals()[:2] == ["7", "3"] and "Fine" in art.page("s01")
    press(page, "n")
    page.click("text=Keep mine")
    run_here("mark", "art", saved(page, tmp_path / "marks.csv"))
    assert art.totals()[:2] == ["7", "10"]


def test_two_tabs_keep_each_others_marks(art, visit, tmp_path):
    run_here("mark", "art")
    one, other = (visit(art.folder / "marking/art.html") for _ in range(2))
    press(one, "1")
    press(other, "n", "2")
    other.wait_for_selector("text=2 of 5")
    assert [row["mark"] for row in rows_of(saved(other, tmp_path / "marks.csv"))] == ["4", "6"]


def test_a_browser_that_stores_nothing_says_so_and_still_saves(art, browser, tmp_path):
    run_here("mark", "art")
    page = browser.new_page()
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full'); }")
    page.goto((art.folder / "marking/art.html").as_uri())
    assert page.is_visible("#warning")
    press(page, "a")
    assert rows_of(saved(page, tmp_path / "marks.csv"))[0]["mark"] == "10"
