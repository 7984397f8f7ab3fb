"""The four labs, in Chromium and in Firefox. Each test leaves screenshots in its tmp_path."""

import json
import random
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from autograder.authoring.answers import known_answers
from autograder.model.lab import find_lab
from tests.conftest import require
from tests.web.lab_page import CHROMEBOOK, LabPage, launch, native_scores


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=["chromium", "firefox-esr"])
def browser(request, downloads):
    path = require(request.param)
    with sync_playwright() as playwright:
        yield launch(playwright, path, downloads_path=downloads if "firefox" in path else None)


@pytest.fixture
def visit(browser, host, downloads):
    is_firefox = browser.browser_type.name == "firefox"
    tabs = []

    def open_lab(name):
        tabs.append(LabPage(context, host.link(name), downloads if is_firefox else None))
        return tabs[-1].wait_until_ready()

    with browser.new_context(viewport=CHROMEBOOK) as context:
        yield open_lab
    assert [error for tab in tabs for error in tab.errors] == []


def solution(name):
    return find_lab(name).solution.read_text()


def compare_a_sample(tab, name):
    """benchmarks/web_scores.py compares them all."""
    if tab.page.context.browser.browser_type.name != "chromium":
        return
    lab = find_lab(name)
    programs = [answer.program for answer in random.Random(1).sample(known_answers(lab), 2)]
    for program, native in zip(programs, native_scores(lab, programs), strict=True):
        tab.write_program(program)
        assert tab.score() == native


def test_frogs_from_the_skeleton_to_a_grade(visit, labkit, tmp_path):
    tab = visit("frogs")
    report = tab.page.frame_locator("#report-panel iframe")
    assert tab.score() == 0
    expect(report.locator("#next")).to_contain_text("Next, write draw_racing_lines")

    tab.write(solution("frogs"))
    tab.page.click("#run")
    for answer in ["frog", "2"]:
        expect(tab.page.locator("#answer")).to_be_focused()
        tab.page.keyboard.type(f"{answer}\n")
        expect(tab.terminal).to_contain_text(f"Which frog will win? {answer}")
    expect(tab.terminal).to_contain_text(re.compile(r"no such frog.*Frog \d won.*Click", re.S))
    tab.screenshot(tmp_path / "race.png")
    tab.click_at(50, 50)
    expect(tab.status).to_have_text("frogs.py has ended.")

    points = tab.score()
    expect(report.locator("#next")).to_contain_text("Every step passed")
    tab.screenshot(tmp_path / "report.png")
    (tmp_path / "class").mkdir()
    handin = tab.download(tab.page.locator("#handin"), tmp_path)
    expect(tab.page.locator("#handed")).to_contain_text("until you upload frogs-handin.zip")
    tab.screenshot(tmp_path / "handin.png")
    handin.rename(tmp_path / "class" / "ada.zip")
    labkit("grade", "frogs", tmp_path / "class", "--out", tmp_path / "out")
    assert re.search(rf"ada.*,{points:g}(\.0)?,", (tmp_path / "out" / "grades.csv").read_text())
    tab.page.keyboard.press("Escape")
    compare_a_sample(tab, "frogs")


def test_snake_is_steered_into_a_wall(visit, tmp_path):
    tab = visit("snake")
    # It waits for the first key, however slow the machine is, and says where it crashed.
    waiting = 'while not display["keys"]: wait(0.05)'
    code = solution("snake").replace("get_ready(display, theme)", waiting)
    tab.write(code.replace('return "lost"', 'return print(head) or "lost"'))
    tab.page.click("#run")
    size = tab.page.get_by_label("Text box 1")
    expect(size).to_be_focused()
    tab.page.keyboard.type("x\n")
    expect(tab.window).to_contain_text("The size must be a whole number")
    size.fill("12")
    tab.click_on("Start")
    expect(tab.window).to_contain_text("Score 0")
    tab.page.keyboard.press("ArrowUp")
    expect(tab.window).to_contain_text("Game over")
    expect(tab.terminal).to_contain_text("(-1, ")  # the top wall
    tab.screenshot(tmp_path / "snake.png")
    tab.page.keyboard.press("Enter")
    expect(size).to_have_value("12")
    tab.page.get_by_label("Close this window").click()
    expect(tab.status).to_have_text("snake.py has ended.")
    compare_a_sample(tab, "snake")


def test_frosty_is_saved_resumed_and_won(visit, tmp_path):
    tab = visit("frosty")
    tab.write(solution("frosty"))
    tab.page.click("#run")
    box = tab.page.get_by_label("Text box 1")
    expect(box).to_be_focused()
    tab.page.keyboard.type("q")
    tab.click_on("Submit")
    expect(box).to_have_value("")
    tab.page.wait_for_function("() => Object.keys(localStorage).join().includes('frosty_save')")
    tab.page.click("#stop")

    tab.page.click("#show-files")
    saved = tab.download(tab.page.get_by_label("Download frosty_save.json"), tmp_path)
    tab.page.keyboard.press("Escape")
    tab.page.click("#run")
    expect(tab.window).to_contain_text("Welcome back")
    for letter in sorted(set(json.loads(saved.read_text())["session"]["secretWord"]) - {" ", "q"}):
        expect(box).to_have_value("")
        tab.page.keyboard.type(f"{letter}\n")
    expect(tab.window).to_contain_text("Close")
    assert tab.page.evaluate("document.activeElement.className") == "holder"  # the box has gone
    tab.screenshot(tmp_path / "frosty.png")
    tab.click_on("Close")
    expect(tab.status).to_have_text("frosty.py has ended.")
    compare_a_sample(tab, "frosty")


def test_a_round_of_puggy_reaches_the_high_scores(visit, tmp_path):
    tab = visit("puggy")
    code = solution("puggy").replace("random.randint(0, 3)", "2")
    tab.write(code.replace("    answer = []\n", "    answer = []\n    print(game['sequence'])\n"))
    tab.page.click("#run")
    tab.click_on("Start")
    expect(tab.window).to_contain_text("Submit")
    tab.click_at(555, 350)
    expect(tab.window).to_contain_text("1 of 1")
    tab.screenshot(tmp_path / "puggy.png")
    tab.click_on("Submit")
    expect(tab.terminal).to_contain_text("[2, 2]")
    tab.click_on("Submit")
    expect(tab.window).to_contain_text("You scored 1.")
    tab.page.wait_for_function("() => Object.keys(localStorage).join().includes('scores.txt')")
    tab.page.click("#run")
    tab.click_on("High scores")
    expect(tab.window.get_by_text("1.", exact=True)).to_be_visible()
    compare_a_sample(tab, "puggy")
