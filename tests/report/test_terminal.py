import ctypes
import io
import os
import subprocess
import sys
from unittest.mock import Mock

import pytest

from autograder.model.result import Failure, StepResult
from autograder.report import escape_codes, terminal
from tests.report.samples import HOSTILE, SHOWN, failure, result


def shown(capsys, outcome):
    terminal.show_progress(outcome)
    return capsys.readouterr().out


def test_progress_then_the_first_thing_to_fix_then_notes(capsys):
    outcome = result(notes=["Name your colours."])
    outcome.steps[1].failures.append(failure(message="A second failure."))
    assert shown(capsys, outcome) == (
        "Demo Races: 4.5/10 points\n\n"
        "  ✓ create    4/4\n"
        "  ✗ lines   0.5/2\n"
        "  ○ winner    0/4  not started\n\n"
        "Fix this first:\n"
        "✗ lines  0.5/2   demo.py, line 5\n"
        "  I called lines(window, 90, 400).\n"
        "  I expected a line at y = 400. The nearest one is at y = 430.\n"
        "  Your line 5:  frog.move(0, 3)  # hop\n"
        "  General help, which may not be about your mistake: use the parameter `end`.\n\n"
        "Note: Name your colours.\n"
    )


def test_a_failure_described_alone_names_its_file():
    assert "demo.py, line 5:  frog.move(0, 3)" in terminal.describe(failure())
    assert terminal.describe(Failure(kind="k", message="Only this.")) == "Only this."


def test_a_problem_comes_before_any_step(capsys):
    text = shown(
        capsys, result(problem=Failure(kind="syntax error", message="A colon is missing."))
    )
    assert "A colon is missing." in text
    assert "I expected" not in text


def test_with_no_failure_it_names_the_next_step_or_says_all_is_done(capsys):
    done, todo = StepResult("a", 1, 1, "passed"), StepResult("b", 0, 1, "not started")
    assert "Next, write b." in shown(capsys, result(done, todo))
    assert "Every step above passed" in shown(capsys, result(done))


def test_a_grader_error_is_no_score_and_no_fault_of_the_student(capsys):
    text = shown(capsys, result(StepResult("a", 0, 3, "grader error", [failure()])))
    assert "?/3" in text
    assert "not in your program" in text
    assert "0/3" not in text
    assert "Fix this" not in text


def test_students_text_stays_text_and_whole(capsys):
    long = "x" * 50_000
    fields = dict.fromkeys(["call", "hint", "file", "source"], HOSTILE)
    fault = failure(message=long + "\r\x9b\ud800", **fields)
    text = shown(capsys, result(StepResult("a", 0, 1, "failed", [fault]), notes=[HOSTILE]))
    assert text.count(SHOWN) == 5
    assert long + r"\r\x9b\ud800" in text
    assert text.replace("\n", "").isprintable()


def test_a_cp1252_console_gets_what_it_can_show(monkeypatch):
    console = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", console)
    terminal.show_progress(result(notes=["Élève 🐸"]))
    text = console.buffer.getvalue().decode("cp1252")
    assert "+ create" in text
    assert r"Élève \U0001f438" in text


def test_idle_claims_to_be_a_terminal_but_gets_no_colour(monkeypatch):
    class Shell(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdout", shell := Shell())
    terminal.show_progress(result())
    assert "✓ create" in shell.getvalue()
    assert "\x1b" not in shell.getvalue()


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_real_terminal_gets_colour(monkeypatch, no_color, coloured):
    reader, writer = os.openpty()
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.delenv("TERM", raising=False)
    with open(writer, "w", encoding="utf-8") as console, open(reader, "rb", 0) as screen:
        monkeypatch.setattr(sys, "stdout", console)
        terminal.show_progress(result())
        assert (b"\x1b[" in screen.read(4096)) == coloured


@pytest.mark.parametrize("is_willing", [True, False])
def test_a_windows_console_gets_colour_only_once_it_is_switched_on(monkeypatch, is_willing):
    kernel = Mock(**{"GetConsoleMode.return_value": 1, "SetConsoleMode.return_value": is_willing})
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=kernel), raising=False)
    monkeypatch.setitem(sys.modules, "msvcrt", Mock(get_osfhandle=int))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.delenv("TERM", raising=False)
    reader, writer = os.openpty()
    with open(writer, "w", encoding="utf-8") as console, open(reader, "rb", 0) as screen:
        monkeypatch.setattr(escape_codes, "sys", Mock(platform="win32", stdout=console))
        monkeypatch.setattr(sys, "stdout", console)
        terminal.show_progress(result())
        assert (b"\x1b[" in screen.read(4096)) == is_willing
    assert kernel.SetConsoleMode.call_args.args[1] & 4


def test_an_ordinary_report_imports_nothing_slow():
    script = """
import sys
from autograder.model.recording import *
from autograder.model.result import *
from autograder.model.scene import Item
from autograder.report import pages, terminal
text = Item(1, "text", (9, 9), fill="#000000", text="two\\nlines", justify="center")
replay = Recording([SetWindow(1, "", 99, 99, "#ffffff"), Put(1, text)])
assert "lines" in pages.student_page(Result(lab="a", title="A", steps=[], replay=replay))
print(*sys.modules)
"""
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"PIL", "rich", "pygments"} & set(loaded)
