"""Run, Stop and Check in Chromium, on an instructor's own labs. Most share one page."""

import io
import shutil
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from autograder.checks.own_work import solution_program
from autograder.model.lab import bundled_root, find_lab
from tests.web.lab_page import CHROMEBOOK, LabPage, native_scores

LABS = bundled_root() / "examples/labs"
WINDOW = "from graphics import *\nwindow = GraphWin('Trial', 300, 200)\n"


@pytest.fixture(scope="module")
def tab(browser, host):
    with browser.new_context(viewport=CHROMEBOOK) as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
        tab = LabPage(context, host.link(LABS / "doors")).wait_until_ready()
        yield tab
    assert tab.errors == []
    assert [url for url in asked if not url.startswith((host.address, "data:"))] == []


def start(tab, text):
    tab.write(text)
    tab.page.click("#run")


def test_classes_in_several_files_are_checked_and_played_by_keyboard_alone(tab):
    lab = find_lab(str(LABS / "doors"))
    program = solution_program(lab)
    tab.write_program(program)
    keyboard = tab.page.keyboard
    keyboard.press("Control+Shift+Enter")
    expect(tab.status).to_contain_text(f"{native_scores(lab, [program])[0]:g} of ")
    keyboard.press("Control+Enter")
    expect(tab.page.locator(".holder")).to_be_focused()
    for key in ["ArrowRight"] * 5 + ["ArrowDown"] * 3 + ["Enter"]:  # to Quit
        keyboard.press(f"Shift+{key}")
    expect(tab.status).to_have_text("doors.py has ended.")
    tab.page.focus(".cm-content")
    keyboard.press("Escape")
    keyboard.press("Tab")
    expect(tab.page.locator("#handout-tab")).to_be_focused()


def test_an_error_is_worded_and_marked_at_its_line(tab):
    tab.run("length = 1\nprint('before')\nprint(lenght)\n")
    expect(tab.page.locator("#error")).to_contain_text("doors.py, line 3")
    expect(tab.page.locator("#error")).to_contain_text("length")
    expect(tab.page.locator(".cm-lintRange")).to_contain_text(["print"])
    tab.run("x = 1\nif x = 2:\n    pass\n")
    expect(tab.page.locator("#error")).to_contain_text("doors.py, line 2")
    assert tab.run("import sys\nsys.exit('bye')") == "bye\n"
    tab.run("class A:\n    def __repr__(self): return f'{self}'\nprint(A())")
    expect(tab.page.locator("#error")).to_contain_text("calling itself")


def test_students_text_stays_text(tab):
    markup = "</text></script><img src=x onerror=alert(1)><b id=mine>"
    text = f"words = input({markup!r})\nfrom graphics import *\nwindow = GraphWin(words)\n"
    start(tab, text + "Text(Point(9, 9), words).draw(window)\nraise ValueError(words)")
    tab.page.fill("#answer", markup)
    tab.page.keyboard.press("Enter")
    for part in ("#error", "#terminal", ".live .bar", ".live svg"):
        expect(tab.page.locator(part)).to_contain_text(markup)
    tab.write(f"raise ValueError({markup!r})")
    tab.score()
    report = tab.page.frame_locator("#report-panel iframe")
    expect(report.locator("body")).to_contain_text(markup)
    assert report.locator("#mine").count() == tab.page.locator("#mine").count() == 0


@pytest.mark.parametrize(
    "loop",
    [
        "while True:\n    try:\n        while True: pass\n    except: pass",
        "while True: print('go')",
        "window.getMouse()",
        "input()",
        "import time\ntime.sleep(1000)",
        "import time\ntime.sleep(0.1)\nsum(range(10**12))",
    ],
)
def test_stop_ends_any_loop(tab, loop):
    start(tab, f"{WINDOW}print('go')\n{loop}")
    expect(tab.terminal).to_contain_text("go")
    tab.page.wait_for_timeout(200)
    tab.page.keyboard.press("Control+.")
    expect(tab.status).to_have_text("Stopped.")
    assert tab.run("print('next')") == "next\n"


def test_the_last_of_many_presses_wins(tab):
    tab.write("import time\nprint('once')\ntime.sleep(0.2)")
    tab.page.evaluate("""async () => {
      for (let press = 0; press < 24; press++) {
        document.getElementById(["check", "run", "stop", "run"][press % 4]).click();
        await new Promise(resolve => setTimeout(resolve, press * 37 % 90));
      }
    }""")
    expect(tab.status).to_have_text("doors.py has ended.")
    assert tab.terminal.text_content() == "once\n"
    expect(tab.notice).to_be_hidden()


def test_a_greedy_program_is_stopped_and_leaves_room_for_the_code(tab):
    tab.run("file = open('log.txt', 'w')\nwhile True: file.write('x' * 10**6)")
    expect(tab.page.locator("#error")).to_contain_text("MB")
    expect(tab.notice).to_contain_text("more than 1 MB")
    expect(tab.page.locator("#unsaved")).to_be_hidden()
    tab.run("import os\nif os.path.exists('log.txt'): os.remove('log.txt')\nx = 'x' * 10**9")
    expect(tab.page.locator("#error")).to_contain_text("memory")
    tab.page.click("#dismiss")


def test_a_picture_from_this_computer_is_drawn(tab):
    picture = io.BytesIO()
    Image.new("RGB", (4, 4), (10, 20, 30)).save(picture, "GIF")
    tab.open_file("dot.gif", picture.getvalue())
    expect(tab.notice).to_contain_text("Opened dot.gif")
    tab.page.click("#dismiss")
    text = "dot = Image(Point(9, 9), 'dot.gif')\ndot.draw(window)\nprint(dot.getPixel(1, 1))"
    assert tab.run(WINDOW + text) == "[10, 20, 30]\n"
    assert tab.window.locator("image").get_attribute("href").startswith("data:image/png")


def test_saves_last_in_a_lab_that_only_a_person_marks(browser, host, tmp_path):
    folder = tmp_path / "labs" / "scene"
    shutil.copytree(LABS / "scene", folder)
    (folder / "best.txt").write_text("0")
    with browser.new_context() as context:
        tab = LabPage(context, host.link(folder)).wait_until_ready()
        tab.run("file = open('best.txt', 'a')\nfile.write('1')  # and never closed")
        assert tab.run("print(open('best.txt').read())") == "01\n"
        rename = "open('new', 'w').write('2')\ntime.sleep(0.1)\nos.replace('new', 'best.txt')"
        start(tab, f"import os, time\n{rename}\nprint('saved')\nwhile True: pass")
        expect(tab.terminal).to_contain_text("saved")
        tab.page.reload()
        assert tab.wait_until_ready().code.endswith("while True: pass")
        assert tab.run(f"{WINDOW}print(open('best.txt').read())") == "2\n"
        assert tab.press("check") == "Checked."
        with zipfile.ZipFile(tab.download(tab.page.locator("#handin"), tmp_path)) as handin:
            assert handin.read("scene.py").decode() == tab.code
