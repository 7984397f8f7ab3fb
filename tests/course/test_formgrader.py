"""Formgrader and nbgrader's commands, in a course that has a lab and a notebook assignment."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from autograder.course.init import TEMPLATES
from autograder.files.atomic import write_file
from tests.course.formgrader import enter, formgrader, open_work
from tests.course.graded import HALF, RIGHT, enter_small_course, rows_of
from tests.course.making import contents

SETTINGS = 'exchange = "../exchange"\n[due]\nsums = "2030-01-31 17:00"\n'
SETTINGS += "[late]\npercent_per_day = 40\n"
MARKUP = "</script><img src=x onerror='window.ran = 1'>"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}

# Each command takes seconds to import nbgrader, so one process forks for them all.
RUN_EACH = """
import os, sys
from nbgrader.apps.nbgraderapp import main
import autograder.course.nbgrader_setup
for command in sys.argv[1:]:
    if os.fork() == 0:
        sys.argv = ["nbgrader", *command.split()]
        main()
        sys.exit(0)
    print(f"exit {os.waitstatus_to_exitcode(os.wait()[1])}", end="\\0", file=sys.stderr, flush=True)
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """s01 is on time, s02 is a day late, and s03's files are ambiguous."""
    with pytest.MonkeyPatch.context() as patch:
        course = enter_small_course(tmp_path_factory.mktemp("formgrader"), patch)
        course.configure(SETTINGS)
        shutil.copy(TEMPLATES / "nbgrader_config.py.txt", "nbgrader_config.py")
        for folder in ("release/sums", "../exchange/cs101/outbound/sums"):
            write_file(Path(folder, "sums.py"), "")
        for folder in ("inbound", "feedback"):
            Path("../exchange/cs101", folder).mkdir()
        course.submit("s01", RIGHT)
        course.submit("s02", RIGHT, "2030-02-01 12:00:00.000000")
        files = {"a.py": RIGHT, "b.py": f"{HALF}# {MARKUP}", "photo.png": b"\x89PNG\0"}
        files |= {"graphics.py": "# the library", "0.txt": "In Notepad".encode("utf-16")}
        files |= {f"notes{number}.txt": "x" * 50_000 for number in range(1, 10)}
        for name, text in files.items():
            write_file(Path("submitted/s03/sums", name), text)
        course.grade()
        essay = nbformat.v4.new_notebook(metadata={"kernelspec": KERNEL})
        for folder in ("source/essay", "submitted/guest/essay"):
            write_file(Path(folder, "essay.ipynb"), nbformat.writes(essay))
        yield course


@pytest.fixture(scope="module")
def page(course, browser):
    command, scratch = [sys.executable, "-m", "jupyter_server"], course.folder.parent / "jupyter"
    with formgrader(command, course.folder, dict(os.environ), browser, scratch) as page:
        yield page


def visit(page, path):
    page.goto(f"{page.url.partition('/formgrader/')[0]}/formgrader/{path}")
    page.wait_for_function("window.models?.loaded")


def press(page, row, column):
    page.locator("tr", has_text=row).locator(f"td.{column} a").click()


def answer(page):
    """What the dialog says. It is then closed."""
    dialog = page.locator("#error-modal, #success-modal")
    expect(dialog).to_be_visible(timeout=60_000)
    text = dialog.inner_text()
    dialog.get_by_text("OK", exact=True).click()
    dialog.wait_for(state="detached")
    return text


def fill_in(page, **boxes):
    for box, text in boxes.items():
        page.fill(f".modal input.{box.replace('_', '-')}", text)
    page.click(".modal button.save")


def state(course):
    files = contents(course.folder) | contents(course.folder.parent / "exchange")
    del files[course.folder / "gradebook.db"]
    with closing(sqlite3.connect(course.folder / "gradebook.db")) as database:
        return files, list(database.iterdump())


def run_each(course, commands):
    done = subprocess.run(
        [sys.executable, "-c", RUN_EACH, *commands],
        cwd=course.folder,
        env={"PATH": os.environ["PATH"], "HOME": str(course.folder.parent)},
        capture_output=True,
        text=True,
    )
    return dict(zip(commands, done.stderr.split("\0")[:-1], strict=True))


def test_a_labs_buttons_change_nothing_and_name_the_command(course, page):
    before = state(course)
    for path, row, commands in (
        ("manage_assignments", "sums", {"assign": "release", "release": "release"}),
        ("manage_submissions/sums", "s02", {"autograde": "grade"}),
    ):
        visit(page, path)
        commands |= {"generate-feedback": "feedback", "release-feedback": "feedback"}
        for column, command in commands.items():
            press(page, row, column)
            said = answer(page)
            assert "Nothing was changed" in said and f"labkit {command} sums" in said
            assert "Traceback" not in said
    assert state(course) == before
    expect(page.locator("tr", has_text="s02")).to_contain_text("before a late penalty of 4")
    assert "nbgrader autograde" not in page.locator("#collapseOne").text_content()
    visit(page, "manage_assignments")
    press(page, "sums", "collect")
    assert "Collected sums" in answer(page)


def test_an_edit_that_would_be_undone_is_not_shown_as_saved(course, page):
    before, table = state(course), page.locator("#main-table")
    visit(page, "manage_assignments")
    press(page, "sums", "edit")
    fill_in(page, modal_duedate="2031-05-05T10:00")
    assert "course.toml" in answer(page)
    page.get_by_role("link", name="Add new assignment...").click()
    fill_in(page, name=" sums")
    assert "course.toml" in answer(page)
    expect(table.locator("tr", has_text="sums")).to_contain_text("2030-01-31 17:00")

    visit(page, "manage_students")
    press(page, "s01", "edit")
    fill_in(page, modal_first_name="Edited")
    assert "roster.csv" in answer(page)
    page.get_by_text("Add new student...").click()
    fill_in(page, id="<img src=x>")
    assert "<img src=x> was not saved" in answer(page)
    expect(table).to_contain_text("One, Student")
    expect(table).not_to_contain_text("img")
    assert state(course) == before


def test_the_list_has_todays_due_date_or_the_mistake_in_it(course, page):
    course.configure(SETTINGS.replace("2030-01-31", "2030-03-03"))
    visit(page, "manage_assignments")
    expect(page.locator("tr", has_text="sums")).to_contain_text("2030-03-03 17:00")
    course.configure(SETTINGS.replace("2030-01-31", "soon"))
    visit(page, "manage_assignments")
    expect(page.locator(".alert-danger")).to_contain_text("is not a date")
    course.configure(SETTINGS)


def test_marks_are_taken_as_typed_or_not_at_all(course, page):
    def total():
        course.run("export", code=1)  # s03 has none
        return rows_of(Path("exports/grades.csv"))[0]["sums"]

    course.mark("s01", "whole-lab", extra=-1.5)
    visit(page, "gradebook")
    open_work(page, "sums", "One, Student")
    assert page.input_value("#whole-lab_extra_credit") == "-1.5"
    assert "Markdown" not in page.get_attribute("#negate-comment", "placeholder")
    for typed, expected in (("3", "11.5"), ("-2.25", "6.25")):
        enter(page, "whole-lab", typed)
        assert (page.input_value("#whole-lab"), total()) == (typed, expected)

    page.fill("#negate", "40")
    page.locator("#negate").blur()
    expect(page.get_by_role("alert")).to_contain_text("Not saved: a mark is from 0 to 4")
    assert total() == "6.25"

    course.mark("s01", "whole-lab", extra=-4)
    page.evaluate("window.dispatchEvent(new Event('focus'))")
    expect(page.locator("#whole-lab_extra_credit")).to_have_value("-4")

    course.submit("s01", RIGHT + "# again", "2030-01-31 12:00:00.000000")
    course.grade()
    assert total() == ""
    page.reload()
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.get_by_role("button", name="Resolve").click()
    assert total() == "6"

    page.route("**/api/comment/*", lambda request: request.abort(), times=1)
    page.fill("#negate-comment", "Lost on the way.")
    page.locator("#negate-comment").blur()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")


def test_work_with_no_one_program_shows_its_text_files(course, page):
    visit(page, "gradebook")
    open_work(page, "sums", "Three, Student")
    files = page.inner_text("body").partition("The files")[2]
    assert files.index("# a.py") < files.index("# b.py") < files.index("In Notepad")
    assert MARKUP in files and page.evaluate("window.ran") is None
    assert "characters left out" in files
    assert not any(name in files for name in ("photo.png", "graphics.py", "notes8.txt"))
    assert "too many files to show `notes8.txt`" in page.inner_text("body")


def test_nbgraders_commands_change_nothing_and_say_what_to_use(course):
    Path("../rows.csv").write_text("id, name,duedate,last_name\ns01,sums,2031-01-01,Edited\n")
    advice = {
        "generate_assignment sums --force": "labkit release sums",
        "generate_solution sums": "labkit build sums",
        "release_assignment sums --force": "labkit release sums",
        "list sums --remove": "outbound/sums",
        "autograde sums --student s02 --force": "labkit grade sums",
        "zip_collect sums": "labkit grade sums DOWNLOAD",
        "generate_feedback sums": "labkit feedback sums",
        "release_feedback sums": "labkit feedback sums",
        "db assignment add sums --duedate=2031-01-01": "course.toml",
        "db assignment import ../rows.csv": "course.toml",
        "db assignment remove sums --force": "labs/sums",
        "db student add s99": "roster.csv",
        "db student import ../rows.csv": "roster.csv",
        "db student remove s01 --force": "roster.csv",
    }
    before = state(course)
    for command, said in run_each(course, list(advice)).items():
        assert advice[command] in said and said.endswith("exit 1"), said
        assert "Traceback" not in said, said
    assert state(course) == before


def test_a_notebook_assignment_is_left_to_nbgrader(course, page):
    visit(page, "manage_assignments")
    press(page, "essay", "edit")
    with page.expect_response(lambda response: response.request.method == "PUT") as saved:
        fill_in(page, modal_duedate="2031-05-05T10:00")
    assert saved.value.ok
    for column in ("assign", "release"):
        press(page, "essay", column)
        assert "Success" in answer(page)
    commands = ["autograde * --no-execute", "generate_feedback *", "list --remove"]
    commands += ["db student add guest --last-name=Guest", "db student add s01 --last-name=One"]
    for said in run_each(course, commands).values():
        assert said.endswith("exit 0"), said
    assert [path.name for path in Path("feedback").glob("*/*")] == ["essay"]
    assert os.listdir("../exchange/cs101/outbound") == ["sums"]
    visit(page, "gradebook")
    page.locator("td").get_by_role("link", name="essay").click()
    page.wait_for_url("**/essay")
    assert "labkit" not in page.inner_text("body")
