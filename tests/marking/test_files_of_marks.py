"""Files typed in a spreadsheet, how work is divided, and repairs."""

import json
import re

import pytest

from autograder.files.atomic import write_file
from autograder.marking.anonymous import Hider
from autograder.marking.split import by_section, fill_evenly, read_split
from autograder.model.grade import Student
from tests.course.graded import HALF, RIGHT, enter_small_course, run_here
from tests.marking.art_class import ArtClass, drawing

HEAD = "student,step,mark,comment\n"


def students_on(path):
    data = re.search(r'id="data">(.*?)</script>', path.read_text())[1]
    return [entry["student"] for entry in json.loads(data)["entries"]]


def test_a_sheet_as_a_person_types_it(art):
    sheet = (
        "\ufeffMarks for art;;;\r\nStep;Student;Mark;Comments\r\nPicture;S01;7,5;Good\r\n;;;\r\n"
    )
    sheet += 'picture;Ñúñez, José;8/10;"Two\r\nlines"\r\nwhole lab;s02;−2;\r\npicture;s03;;\r\n'
    assert "I put 3 marks" in art.take(sheet)
    assert art.totals()[:3] == ["7.5", "6", ""]
    assert "Two\nlines" in art.page("s02")
    assert "I put 0 marks in the gradebook, and 3 changed nothing" in art.take(sheet)


@pytest.mark.parametrize(
    ("row", "says"),
    [
        ("s09,picture,5,", "is not in this course"),
        ("s06,picture,5,", "has handed in nothing"),
        ("s01,colour,5,", "no step 'colour'"),
        ("s01,picture,11,", "from 0 to 10"),
        ("s01,picture,-1,", "from 0 to 10"),
        ("s01,picture,70%,", "from 0 to 10"),
        ("s01,picture,4/5,", "from 0 to 10"),
        ("s01,picture,nan,", "from 0 to 10"),
        ("s01,whole-lab,-50,", "from -10 to 10"),
        ("s01,picture,5,\ns01,picture,6,", "disagree"),
    ],
)
def test_a_doubtful_row_is_listed_and_the_others_are_applied(art, row, says):
    said = art.take(f"{HEAD}{row}\ns02,picture,9,\n", code=1)
    assert says in said and "marks0.csv, line 2" in said
    assert art.totals()[:2] == ["", "9"]


def test_an_unreadable_file_stops_them_all(art):
    assert "headings" in art.take(f"{HEAD}s01,picture,5,\n", "who,what\n", code=1)
    assert art.totals()[0] == ""


def test_a_mark_in_the_gradebook_is_replaced_only_when_asked(art):
    art.take(f"{HEAD}s01,picture,5,First\n", f"{HEAD}s01,picture,5,Second\n")
    assert "First\nSecond" in art.page("s01")
    assert "the gradebook's 5" in art.take(f"{HEAD}s01,picture,6,\n", code=1)
    art.take(f"{HEAD}s01,picture,,Third\n")
    assert art.totals()[0] == "5" and "Second\nThird" in art.page("s01")
    art.take(f"{HEAD}s01,picture,6,Fourth\n", options=["--overwrite"])
    assert art.totals()[0] == "6" and "Second" not in art.page("s01")


def test_an_old_typed_file_does_not_confirm_a_mark_for_new_work(art):
    sheet = f"{HEAD}s01,picture,5,\n"
    art.take(sheet)
    art.submit("s01", drawing("Ada", 30), day=2)
    art.grade()
    assert "has changed" in run_here("mark", "art", art.folder.parent / "marks0.csv", code=1)
    assert "earlier version" in art.take(sheet, code=1)
    assert art.totals()[0] == ""
    assert "more than one version" in art.take(f"{HEAD}s01,picture,8,\n")
    assert art.totals()[0] == "8"


def test_ticks_last_until_formgrader_changes_the_mark(art):
    from nbgrader.api import Gradebook

    art.take("student,step,mark,ticks\ns01,picture,4,Has a background\n")
    for score, has_ticks in (4, True), (9, False):
        with Gradebook(f"sqlite:///{art.folder}/gradebook.db", "cs101") as gradebook:
            gradebook.find_grade("picture", "art", "art", "s01").manual_score = score
            gradebook.find_comment("picture", "art", "art", "s01").manual_comment = "Later"
            gradebook.db.commit()
        art.grade()
        assert ("✓ yes" in art.page("s01")) == has_ticks


def test_a_pages_row_counts_once_and_keeps_its_share(art):
    head = "student,step,mark,comment,out of,history\n"
    first = f"{head}s01,picture,4,Copied?,5,a\ns01,whole-lab,-5,,,x\n"
    second = f"{head}s01,picture,4,Nice,5,b a_4\ns01,whole-lab,,,,y x_-5\n"
    assert "keeps its share" in art.take(first)
    assert art.totals()[0] == "3"
    for sheet in second, first:
        art.take(sheet)
        assert art.totals()[0] == "8" and "Copied?" not in art.page("s01")


def test_a_row_that_was_edited_in_a_spreadsheet_is_not_undone_by_its_page(art):
    head = "student,step,mark,ticks,history\n"
    art.take(f"{head}s01,picture,6,Has a background | Uses a loop,a\n")
    assert "✓ yes" not in art.page("s01")
    for row in "10,,a", "4,,b a_10":
        assert "disagrees" in art.take(f"{head}s01,picture,{row}\n", code=1)
    assert art.totals()[0] == "6"


@pytest.mark.parametrize(
    ("name", "written"),
    [("Núñez, José", "JoseNunez_art"), ("Ada King Green", "ada green"), ("greenada", "Ada Green")],
)
def test_a_name_is_hidden_as_people_type_it(name, written):
    for hider in Hider([Student("x", name)], []), Hider([], [Student("x", name)]):
        assert hider.code(f"title = '{written}'").replace("_art", "") == "title = '[name]'"


def test_sections_stay_whole_and_late_work_moves_nobody(tmp_path, monkeypatch):
    art = ArtClass(tmp_path / "cs101", sections="AABBAC")
    monkeypatch.chdir(art.folder)
    art.grade()
    ann, bo = (art.folder / f"marking/art-{name}.html" for name in ("Ann", "Bo"))
    run_here("mark", "art", "--split=Ann,Bo")
    assert (students_on(ann), students_on(bo)) == (["s01", "s02", "s05"], ["s03", "s04"])
    run_here("mark", "art", "--split=Ann=b,Bo=A")
    assert students_on(ann) == ["s03", "s04"]
    assert "no section 'D'" in run_here("mark", "art", "--split=Ann=D", code=1)


def test_an_even_split_keeps_what_was_given():
    first = fill_evenly(["Ann", "Bo"], list("bcde"), {})
    again = fill_evenly(["Ann", "Bo"], list("abcde"), first)
    assert first.items() <= again.items() and len(again) == 5
    assert by_section(read_split("Ann,Bo"), {"a": "CS 101", "b": "CS 101"}) is None
    assert by_section(read_split("Ann,Bo"), {"a": "bo", "b": "Ann"}) == {"a": "Bo", "b": "Ann"}


def test_a_team_is_marked_once(art):
    write_file(art.folder / "roster.csv", "id,pair\ns01,x\ns06,x\ns02,\ns03,\ns04,\ns05,\n")
    write_file(art.folder / "course.toml", 'id = "cs101"\n[groups]\nart = "pair"\n')
    art.grade()
    run_here("mark", "art")
    assert students_on(art.folder / "marking/art.html") == ["s01", "s02", "s03", "s04", "s05"]
    art.take("student,step,mark,ticks\ns01,picture,4,Has a background\n")
    assert art.totals()[::5] == ["4", "4"] and "✓ yes" in art.page("s06")


def test_a_repair_keeps_the_original_and_is_shown_to_the_student(tmp_path, monkeypatch):
    course = enter_small_course(tmp_path, monkeypatch)
    course.submit("s01", HALF)
    course.grade()
    assert 'id="repair"' not in course.page("s01")
    course.submit("s01", RIGHT)
    write_file(course.folder / "submitted/s01/sums/my notes.txt", "private")
    course.grade()
    page = course.page("s01")
    assert '"removed">-    return x\n' in page and '"added">+    return -x\n' in page
    assert "my notes" not in page
    assert HALF in [path.read_text() for path in course.folder.glob("record/sums/*/sums.py")]
