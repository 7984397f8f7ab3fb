"""Passing a limit fails that step alone, at once, with a message that names the limit."""

import textwrap

import pytest
from msgspec.structs import asdict

from autograder.model.limits import Limits
from tests.confinement.frogs import grade, solution_with

CHANNEL = """
import fcntl, os, stat
def is_channel(number):
    try:
        return stat.S_ISFIFO(os.fstat(number).st_mode) and fcntl.fcntl(number, fcntl.F_GETFL) & 1
    except OSError:
        return False
channel = next(filter(is_channel, range(3, 32)))
"""
SWALLOWING = """
while True:
    try:
        while True:
            {}
    except BaseException:
        pass
"""
CPU = {"cpu_seconds": 1}, "1 seconds of CPU time"
MEMORY = {"memory_mb": 30}, "30 MB of memory"
SCRATCH = {"scratch_mb": 1}, "1 MB of files"
REPLY = {"reply_mb": 1}, "1 MB of drawing and data"
GARBAGE = {}, "could not read"
CASES = {
    "drawing": (
        SWALLOWING.format("Point(1, 1).draw(window)"), {"drawing_calls": 900}, "900 drawing calls"
    ),
    "output": (
        SWALLOWING.format("print('ribbit')"), {"output_characters": 5000}, "5,000 characters"
    ),
    "one huge print": ("print('x' * 20_000_000)", {}, "1,000,000 characters"),
    "virtual time": (
        SWALLOWING.format("time.sleep(1)"), {"virtual_seconds": 100}, "100 seconds of virtual time"
    ),
    "a loop that swallows everything": (SWALLOWING.format("pass"), *CPU),
    "one endless C call": ("sum(range(10 ** 15))", *CPU),
    "a loop with the timer switched off": (
        "import signal\nsignal.setitimer(signal.ITIMER_PROF, 0)\nwhile True: pass", *CPU
    ),
    "blocked for ever": ("import os\nos.read(os.pipe()[0], 1)", {}, "1 seconds of real time"),
    "a growing list": ("kept = []\nwhile True: kept.append([0] * 1000)", *MEMORY),
    "many small objects": ("kept = None\nwhile True: kept = (kept,)", *MEMORY),
    "one huge value": ("bytearray(10 ** 12)", *MEMORY),
    "one large file": ("file = open('big', 'w')\nwhile True: file.write('x' * 9999)", *SCRATCH),
    "many files": ("for n in range(9): open(str(n), 'w').write('x' * 500_000)", *SCRATCH),
    "endless empty files": ("for n in range(10 ** 9): open(f'../{n}', 'w')", *SCRATCH),
    "endless nesting": ("import os\nwhile True: os.mkdir('a'); os.chdir('a')", *SCRATCH),
    "files where compiled code is kept": (
        "import os\nos.mkdir('__pycache__')\n"
        "for n in range(9): open(f'__pycache__/{n}', 'w').write('x' * 500_000)", *SCRATCH
    ),
    "a huge result": ("return ['x' * 1000] * 2000", *REPLY),
    "an oversized reply": (CHANNEL + "os.write(channel, b'9999999999')", *REPLY),
    "garbage": (CHANNEL + "os.write(channel, b'ribbit' * 9)", *GARBAGE),
    "a reply of the wrong shape": (CHANNEL + "os.write(channel, b'0000000002[]')", *GARBAGE),
    "a reply nested without end": (
        CHANNEL + "os.write(channel, b'0000060000' + b'[' * 60000)", *GARBAGE
    ),
    "os._exit": ("import os\nos._exit(0)", {}, "exited with code 0"),
    "a crash": ("import ctypes\nctypes.string_at(1)", {}, "crashed (SIGSEGV)"),
}  # fmt: skip


def in_first_check(code):
    """Only the first check of create_frogs has this width. The second would earn points."""
    return solution_with(
        "create_frogs", "if window.getWidth() == 800:\n" + textwrap.indent(code, " ")
    )


@pytest.mark.parametrize(("code", "limits", "said"), CASES.values(), ids=CASES)
def test_it_costs_that_whole_step_and_no_other(code, limits, said):
    steps = grade(in_first_check(code), ["create_frogs", "winner"], **limits)
    [failure] = steps["create_frogs"].failures
    assert said in failure.message
    assert (steps["create_frogs"].status, steps["create_frogs"].score) == ("failed", 0)
    assert steps["winner"].status == "passed"


def test_a_result_that_is_small_to_send_but_huge_to_show_is_refused():
    program = solution_with(
        "winner", "pair = []\nfor _ in range(23): pair = [pair, pair]\nreturn pair"
    )
    [failure] = grade(program, ["winner"])["winner"].failures
    assert failure.kind == "Too much data"


def test_a_huge_wrong_answer_does_not_make_a_huge_message():
    [failure] = grade(solution_with("winner", "return 'x' * 900_000"), ["winner"])[
        "winner"
    ].failures
    assert len(failure.message) < 20_000


def test_an_ordinary_error_leaves_the_other_checks_of_its_step_to_run():
    assert grade(in_first_check("1 / 0"), ["create_frogs"])["create_frogs"].score > 0


@pytest.mark.parametrize("setup", ["", "import sys\nsys.setrecursionlimit(10 ** 8)\n"])
def test_deep_recursion_costs_only_its_step(setup):
    program = solution_with("create_frogs", setup + "return create_frogs(window)")
    steps = grade(program, ["create_frogs", "winner"], memory_mb=30)
    said = steps["create_frogs"].failures[0].message
    assert any(cause in said for cause in ("RecursionError", "30 MB of memory", "crashed"))
    assert (steps["create_frogs"].status, steps["winner"].status) == ("failed", "passed")


@pytest.mark.parametrize(
    "code",
    [
        "import os\nos.remove(__file__)",
        "import os\nos.rename(os.getcwd(), '../moved')",
        "import os\nos.close(os.open('../closed', os.O_CREAT, 0))",
        "open(__file__, 'w').write('broken(')",
        "import os\nfor _ in range(1500): os.mkdir('a'); os.chdir('a')",
    ],
)
def test_what_one_check_does_to_its_folder_is_gone_by_the_next(code):
    steps = grade(in_first_check(code), ["create_frogs", "winner"])
    assert [step.status for step in steps.values()] == ["passed", "passed"]


def test_the_manual_gives_each_default(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "safety.md").read_text()
    for name, default in asdict(Limits()).items():
        assert f"| `{name}` | {default:,} |" in manual
