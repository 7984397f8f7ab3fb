import csv
import io
import json
import os
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

from autograder.files.atomic import write_file
from autograder.files.names import file_stem
from autograder.model.errors import LabkitError
from autograder.model.grade import NOTHING, Adjustment, Hold, ManualMark, Student, grade_of
from autograder.model.result import Failure, StepResult
from autograder.report import classroom
from autograder.report.class_page import class_page
from autograder.report.pages import student_page
from autograder.report.tables import csv_cell, csv_text
from autograder.report.thumbnails import result_thumbnail
from tests.report.samples import HOSTILE, SHOWN, drawing, failure, plot, race, result, square


def scored(points, *kinds, status=None, **changes):
    status = status or ("failed" if kinds else "passed")
    failures = [failure(kind=kind) for kind in kinds]
    return result(StepResult("race", float(points), 10.0, status, failures), **changes)


def write_class(out, graded, title="Demo Races"):
    """`graded` has pairs of a Grade and its Result."""
    grades, pictured = [grade for grade, _ in graded], set()
    for grade, outcome in graded:
        write_file(out / classroom.page_of(grade), student_page(outcome, grade))
        if outcome.replay:
            write_file(out / classroom.thumbnail_of(grade), result_thumbnail(outcome))
            pictured.add(grade.student.id)
    write_file(out / "results.json", classroom.results_json("demo", grades))
    write_file(out / "grades.csv", classroom.grades_csv(grades))
    write_file(out / "index.html", class_page(title, graded, pictured))
    return out / "index.html"


@pytest.fixture
def graded(tmp_path):
    results = {
        "s2": scored(2.5, "too slow", "stops early", "stops early"),
        "s3": scored(0, "crash", status="grader error"),
        "s4": scored(0, status="failed", problem=Failure(kind="no file", message="None.")),
        "s10": scored(10, replay=race(5)),
    }
    first = scored(9, "stops early")
    late = grade_of(Student("s1"), first, {}, lambda _: Adjustment("Late", -1.0), remarks=["late"])
    others = [(grade_of(Student(id), outcome), outcome) for id, outcome in results.items()]
    return write_class(tmp_path, [(late, first), *others])


def test_results_json(graded):
    results = json.loads(graded.with_name("results.json").read_text())
    assert (results["format"], results["lab"]) == (1, "demo")
    assert json.dumps(results["students"]["s10"]) == (
        '{"score": 10, "max_score": 10, '
        '"steps": {"race": {"score": 10, "max_score": 10, "status": "passed"}}}'
    )
    scores = {student: entry["score"] for student, entry in results["students"].items()}
    assert scores == {"s1": 9, "s2": 2.5, "s3": None, "s4": 0, "s10": 10}
    assert results["students"]["s1"]["total"] == 8


def test_grades_csv(graded):
    assert graded.with_name("grades.csv").read_text().splitlines() == [
        "student,name,score,max_score,race,adjustments,remarks",
        "s1,,8,10,9,-1,late",
        "s2,,2.5,10,2.5,,",
        "s3,,,10,,,grader error",
        "s4,,0,10,0,,no file",
        "s10,,10,10,10,,",
    ]


def test_the_table_sorts_and_filters(visit, graded):
    page = visit(graded)
    students = page.locator(".sheet tbody th:visible")
    assert students.all_inner_texts() == ["s1", "s2", "s3", "s4", "s10"]
    page.get_by_role("button", name="Total").click()
    assert students.all_inner_texts() == ["s3", "s4", "s2", "s1", "s10"]
    page.get_by_role("button", name="Total").press("Enter")
    assert students.all_inner_texts() == ["s10", "s1", "s2", "s4", "s3"]
    page.get_by_role("button", name="Student").click()
    page.get_by_role("searchbox").fill("S1")
    assert students.all_inner_texts() == ["s1", "s10"]


def test_mistakes_grader_errors_and_the_gallery(visit, graded):
    page = visit(graded)
    assert page.locator(".mistakes .count").all_inner_texts() == ["2", "1"]
    assert page.locator(".mistakes .who").all_inner_texts() == ["s1 s2", "s2"]
    assert page.get_by_role("alert").get_by_role("link").all_inner_texts() == ["s3", "s4"]
    picture = page.locator(".gallery img")
    picture.scroll_into_view_if_needed()
    expect(picture).to_have_js_property("naturalWidth", 700)
    picture.click()
    expect(page.locator("header p").first).to_have_text("s10")


def told(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def class_of(results, **held):
    return [
        (grade_of(Student(id), outcome, hold=held.get(id)), outcome)
        for id, outcome in results.items()
    ]


def test_the_page_starts_with_who_needs_a_person(visit, tmp_path):
    typo = Failure(kind="Syntax error", message="", file="a.py", line=3, source="if x")
    results = {
        "fine": scored(10),
        "unmarked": scored(0, status="not marked"),
        "changed": scored(10),
        "zero": scored(0, "too slow"),
        "untouched": scored(0, status="not started"),
        "typo": scored(0, status="failed", problem=typo),
        "unread": scored(0, status="not graded", problem=Failure(kind="Not read", message="Bad")),
        "broken": scored(0, "crash", status="grader error"),
        "absent": scored(0, status="failed", problem=Failure(kind=NOTHING, message="")),
    }
    graded = class_of(results, changed=Hold("work changed under a mark", "Look."))
    graded.append((grade_of(Student("who"), scored(9), remarks=["not in roster.csv"]), scored(9)))
    seen = grade_of(Student("seen"), results["typo"], {"race": ManualMark(6)})
    page = visit(write_class(tmp_path, [*graded, (seen, results["typo"])]))
    assert page.get_attribute("main > *", "id") == "needs"
    assert list(zip(told(page, ".need b + b"), told(page, ".need a"), strict=True)) == [
        ("No score: grader error.", "broken"),
        ("Unmatched.", "who"),
        ("Unreadable.", "unread"),
        ("Syntax error.", "typo"),
        ("Untouched skeleton.", "untouched"),
        ("Scored 0.", "zero"),
        ("Changed under a mark.", "changed"),
        ("Not marked yet.", "unmarked"),
    ]
    assert "a.py, line 3: if x" in page.inner_text("#needs")
    assert told(page, "#missing a") == ["absent"]


def test_missing_work_is_in_no_figure(visit, tmp_path):
    absent = scored(0, status="failed", problem=Failure(kind=NOTHING, message=""))
    results = {"a": scored(10), "b": scored(6, "slow"), "c": absent, "d": absent, "e": absent}
    page = visit(write_class(tmp_path, class_of(results)))
    assert told(page, ".figures dd") == ["5", "8", "8", "1"]
    assert told(page, "#steps td:last-child") == ["8 / 10"]


def test_only_all_of_the_points_show_as_passed(visit, tmp_path):
    rubric = scored(0, status="not marked")
    marked = grade_of(Student("c"), rubric, {"race": ManualMark(7)}), rubric
    page = visit(write_class(tmp_path, [*class_of({"a": scored(10), "b": scored(5)}), marked]))
    assert told(page, ".sheet td.passed") == ["10"]
    assert told(page, ".sheet td.partly") == ["5", "7"]
    assert told(page, "#steps td.number")[0] == "1"


NAMES = ["Zoë Wu", "José García", "Ana Li", "Ana Li", "Łukasz O'Neil", "Émile Østby", "ben Strauß"]


@pytest.fixture
def large(tmp_path):
    """Sixty students whose ids are in no order of name, and thirteen steps."""
    graded = []
    for number in range(60):
        steps = [StepResult(f"seconds_per_move_{n}", 2, 2, "passed") for n in range(12)]
        outcome = result(*steps, StepResult("race", number % 7, 9, "failed", [failure()]))
        outcome.notes = ["Mend this later."]
        name = NAMES[number] if number < len(NAMES) else f"Zz {number}"
        remarks = ["2 days late"] if number in (1, 50) else []
        graded.append((grade_of(Student(f"u{number}", name), outcome, remarks=remarks), outcome))
    return write_class(tmp_path, graded)


def test_students_are_in_order_of_name_and_namesakes_have_ids_everywhere(visit, large):
    page = visit(large)
    for place in (".sheet tbody th", ".gallery span"):
        ids = [name.split()[-1] for name in told(page, place)[:7]]
        assert ids == ["u2", "u3", "u6", "u5", "u1", "u4", "u0"]
    assert page.locator(".who a").all_text_contents()[:2] == ["Ana Li u2", "Ana Li u3"]


def test_search_ignores_accents_and_order_and_finds_remarks(visit, large):
    page = visit(large)
    searches = {
        "jose": ["u1"], "GARCIA, josé": ["u1"], "late": ["u1", "u50"], "lukasz oneil": ["u4"],
        "ostby": ["u5"], "strauss": ["u6"], "u59": ["u59"],
    }  # fmt: skip
    for wanted, ids in searches.items():
        page.get_by_role("searchbox").fill(wanted)
        assert told(page, ".sheet tbody th small:visible") == ids


def test_back_keeps_the_sort_and_the_filter(visit, large):
    page = visit(large)
    page.get_by_role("button", name="Total").dblclick()
    page.get_by_role("searchbox").fill("ana")
    page.get_by_role("link", name="Scores").click()
    page.locator(".sheet a:visible").first.click()
    page.wait_for_selector("#total")
    page.go_back()
    expect(page.locator(".sheet tbody small:visible")).to_have_text(["u3", "u2"])
    expect(page.get_by_role("searchbox")).to_have_value("ana")


@pytest.mark.parametrize("width", [1280, 700])
def test_a_name_and_its_remark_are_on_screen_together(visit, large, width):
    row = visit(large, viewport={"width": width, "height": 800}).locator(".sheet tr:has(.chip)")
    row.first.locator(".chip").scroll_into_view_if_needed()
    expect(row.first.locator(".chip")).to_be_in_viewport(ratio=0.99)
    row.first.locator("td").last.scroll_into_view_if_needed()
    expect(row.first.locator("a")).to_be_in_viewport(ratio=0.99)


def test_nothing_is_clipped_or_folded_away_in_print(visit, large):
    page = visit(large, viewport={"width": 700, "height": 1000})  # A4 within its margins
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    clipped = """[...document.querySelectorAll("html, .card, .who")].filter(box =>
        box.scrollWidth > box.clientWidth || box.scrollHeight > box.offsetHeight + 1).length"""
    assert page.evaluate(clipped) == 0
    assert page.locator("details:not([open])").count() == 0


def test_a_class_of_500_loads_only_the_pictures_in_sight(visit, tmp_path):
    outcome = scored(5, "too slow", replay=race(1))
    index = write_class(
        tmp_path, [(grade_of(Student(f"s{n}"), outcome), outcome) for n in range(500)]
    )
    assert index.stat().st_size < 350_000
    page = visit(index)
    assert page.locator(".sheet tbody tr").count() == 500
    assert page.evaluate("[...document.images].filter(image => image.naturalWidth).length") < 100


def test_an_empty_class_has_a_page(visit, tmp_path):
    assert "No check failed" in visit(write_class(tmp_path, [])).inner_text("main")


def test_students_text_stays_text(visit, tmp_path):
    replay = drawing(square(), title=HOSTILE)
    outcome = scored(1, HOSTILE, notes=[HOSTILE], replay=replay)
    grade = grade_of(Student("../" + HOSTILE + "\udc80", HOSTILE), outcome, remarks=[HOSTILE])
    page = visit(write_class(tmp_path, [(grade, outcome)], HOSTILE))
    assert page.locator("#pwned, img[onerror]").count() == 0
    for place in ("h1", ".mistakes summary", ".who a", ".sheet a", ".sheet .chip", ".gallery span"):
        assert SHOWN in page.text_content(place), place
    assert (
        visit(tmp_path / classroom.thumbnail_of(grade)).get_attribute("svg", "aria-label") == SHOWN
    )
    assert (tmp_path / classroom.page_of(grade)).resolve().parent == tmp_path / "students"


def test_the_thumbnail_falls_back_to_a_failure_and_stays_small():
    fallback = result(StepResult("a", 0, 1, "failed", [failure(recording=drawing(square()))]))
    fallback.replay = drawing()
    assert "#ff0000" in result_thumbnail(fallback)
    assert result_thumbnail(result()) == ""
    assert 0 < len(result_thumbnail(result(replay=plot(60)))) < 3000


def test_the_thumbnail_looks_back_when_the_drawing_has_run_off_the_window():
    picture = result_thumbnail(result(replay=race(rounds=1000)))
    heights = [float(y) for y in re.findall(r'cy="(.*?)"', picture)]
    assert sum(0 < height < 500 for height in heights) >= 80


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1", "\t=1", "\n=1", "＝1"])
def test_a_formula_is_made_text(text):
    assert csv_cell(text).startswith("'")


def test_ordinary_cells_are_left_alone():
    cells = ["Deux, Élève", "O'Name-Name", -1.5, 7.0, None]
    assert csv_text([cells]) == '\ufeff"Deux, Élève",O\'Name-Name,-1.5,7,\r\n'


@given(st.lists(st.text('=+-@;,"\t\r\n a'), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_no_separator_setting_finds_a_formula(row, separator):
    (cells,) = csv.reader(io.StringIO(csv_text([row]), newline=""), delimiter=separator)
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


def test_ids_that_a_file_system_would_confuse_get_different_files():
    ids = ["bob", "Bob", "bob ", "bob.", "b/ob", "é", "è", "", "..", "con", "x" * 300, "x" * 301]
    stems = [file_stem(student) for student in ids]
    assert len({stem.lower() for stem in stems}) == len(ids)
    assert stems[0] == "bob"
    assert all(Path(stem).name == stem != "con" and len(stem) < 80 for stem in stems)


def test_an_interrupted_write_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    write_file(tmp_path / "grades.csv", "old")
    monkeypatch.setattr(Path, "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_file(tmp_path / "grades.csv", "new")
    assert os.listdir(tmp_path) == ["grades.csv"]
    assert (tmp_path / "grades.csv").read_text() == "old"


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "out").touch()
    with pytest.raises(LabkitError, match=r"could not write .*index\.html"):
        write_file(tmp_path / "out" / "index.html", "")
