"""What a card shows of a free drawing, after `labkit record` and after `labkit grade`."""

import json

import pytest
from playwright.sync_api import expect

from autograder.checks.driver import with_grader
from autograder.model.program import Program
from autograder.record.recorder import record
from autograder.report.glance import glance, result_glance
from autograder.report.thumbnails import thumbnail
from autograder.runner.runner import Runner
from tests.assignments.making import ART, built
from tests.grading.samples import write, zipped
from tests.record import drawings
from tests.record.drawings import HIDDEN_WORK, WINDOW, WORK


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return built(tmp_path_factory.mktemp("art"), ART)


@pytest.fixture(scope="module")
def runner():
    with Runner([]) as started:
        yield started


def program(code):
    return Program("art.py", {"art.py": code.encode()})


def graded(lab, code):
    return with_grader(lab, lambda grader: grader.grade(program(code)), hidden=True, secrets=None)


def shows_red(shot):
    """Of the snowman's buttons, one is in the window, and no later shape is large and dark."""
    tags = [tag for tag in shot.svg.split("<") if 'fill="#ff0000"' in tag]
    heights = [float(str(tag).split('cy="')[1].split('"')[0]) for tag in tags]
    is_covered = 'fill="#000000"' in shot.svg or 'fill="#000080"' in shot.svg
    return any(0 < height < shot.height for height in heights) and not is_covered


@pytest.mark.parametrize("name", HIDDEN_WORK)
def test_the_work_is_shown_and_is_no_error(lab, name):
    result = graded(lab, HIDDEN_WORK[name])
    seen = result_glance(result)
    assert any(map(shows_red, seen.windows + seen.strip))
    assert all(shot.label in thumbnail(seen) for shot in seen.strip)
    assert result.crash is None


def test_every_window_is_shown_as_it_ended(runner):
    seen = glance(record(runner, program(HIDDEN_WORK["welcome"]), None).recording)
    assert ([shot.label for shot in seen.windows], seen.strip) == (["Welcome", "Drawing"], [])
    seen = glance(record(runner, program(HIDDEN_WORK["title"]), None).recording)
    assert shows_red(seen.windows[0])
    many = glance(
        record(runner, program(WINDOW + "[GraphWin() for _ in range(11)]"), None).recording
    )
    assert "and 3 more" in thumbnail(many)


def test_a_drawing_that_only_grows_has_no_strip(runner):
    code = WINDOW + "for x in range(9): dot(win, 40 * x, 99, 9, 'red'); time.sleep(1)"
    assert glance(record(runner, program(code), None).recording).strip == []


@pytest.mark.parametrize(
    ("code", "is_excused"),
    [
        ("b = Entry(Point(9, 9), 9).draw(win); win.getKey(); dot(win, 9, 9, 9, b.getText())", True),
        ("dot(win, 9, 9, 9, 'light' + input())", True),
        ("x, y = eval(input('Where? '))", True),
        ("eval(input('Name? '))", True),
        ("Image(Point(9, 9), input('File? ') + '.gif')", True),
        ("def ask(): return int(input())\nn = ask()\nparts[n * 9].undraw()", True),
        ("if input() == 'big': size = 9\nprint(size)", True),
        ("if int(input()) < 5:\n raise ValueError('Too few')", True),
        ("int(win.getKey())", True),
        ("input(); parts[0].setfill('red')", False),
        ("input('Again? '); parts[0].setFill('gren')", False),
        ("n = input(); print(n + 1)", False),
        ("n = input(); print(n, sise)", False),
        ("n = input()\nparts[99].undraw()", False),
        ("parts[0].setFill('3')", False),
    ],
)  # fmt: skip
def test_only_a_crash_that_an_answer_could_cause_is_excused(runner, code, is_excused):
    run = record(runner, program(WINDOW + WORK + code), None)
    assert (run.status, run.ending) == ("error", "made-up" if is_excused else "error")


def test_a_program_that_is_stuck_is_no_animation(lab):
    assert graded(lab, WINDOW + WORK + "while True: pass").crash.kind == "Endless loop"


@pytest.mark.parametrize("command", [["record"], ["grade", "art"]])
def test_the_cards_of_a_class(lab, labkit, browser, tmp_path, command):
    download = {
        "colour_LATE_14_1_art.py": drawings.COLOUR_BOX,
        "endless_13_2_art.py": HIDDEN_WORK["endless"],
        "pair_12_3_art.py": drawings.ASKS_FOR_A_PAIR,
        "pair_12_4_second.py": WINDOW + WORK.replace("red", "blue"),
        "typo_11_5_art.py": drawings.TYPO_AFTER_A_BOX,
    }
    write(tmp_path, {"class.zip": zipped(download)})
    labkit(*command, tmp_path / "class.zip", "--out", tmp_path / "out", cwd=lab.folder.parents[1])
    page = browser.new_page()
    page.goto((tmp_path / "out/index.html").as_uri())
    cards = page.locator(".gallery a")
    expect(cards.locator("span")).to_have_text(["colour 14", "endless 13", "pair 12", "typo 11"])
    colour, endless, pair, _ = cards.all_inner_texts()
    assert "late" in colour
    assert 'I filled a text box with "3"' in colour
    assert "limit" not in endless
    assert 'I typed "3"' in pair
    assert "Another program was not run" in pair
    assert "second.py" in pair
    expect(cards.locator(".message")).to_have_text(["This Circle has nothing called setfill."])
    if command == ["record"]:
        assert page.locator(".figures dd").all_inner_texts() == ["4", "1"]
        scene = json.loads((tmp_path / "out/students/13/scene.json").read_text())
        assert scene["status"] == "limit"
    page.close()


def test_a_large_or_slow_drawing_is_seen_whole(lab):
    large = "for n in range(60000): window.plot(n % 300, n // 300, 'blue')\n"
    for work in large, "import time\ntime.sleep(200)\n":
        code = f"from graphics import *\nwindow = GraphWin('', 300, 200)\n{work}"
        result = graded(lab, code + "Text(Point(9, 9), 'The end').draw(window)\n")
        assert list(result.replay.scene().windows[1].items.values())[-1].text == "The end"
        assert not result.crash and not result.run_notes


def test_a_stuck_loop_is_an_error_and_a_blinking_light_is_not(lab, runner):
    loop = "from graphics import *\nimport time\nwindow = GraphWin()\nwhile True:\n"
    loop += "    Circle(Point(50, 50), 9).draw(window)\n"
    assert graded(lab, loop).crash
    assert record(runner, program(loop + "    time.sleep(1)\n"), None).excuse == "endless"


def test_a_choice_is_taken_from_the_question_and_excuses_no_other_mistake(lab):
    code = "from graphics import *\nwhile input('Day or night? ') != 'day': pass\n"
    code += "window = GraphWin()\nsun = Circle(Point(5, 5), 5)\nsun.setFill(input('Colour? '))\n"
    assert "currently drawn" in graded(lab, code + "sun.draw(window).draw(window)\n").crash.message
