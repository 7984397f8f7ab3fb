"""Nothing that one run does reaches the next, whether or not they share a process."""

import pytest

from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner

REPORT = """
import builtins, os, random, sys, time, graphics, graphics_ext, helper
helper.loads += 1
window = graphics.GraphWin()
graphics_ext.Frog(graphics.Point(9, 9), 5).draw(window)
print(helper.loads, time.time(), random.random(), random.Random().random(), hash("a"))
print(sorted(set(os.listdir()) - {"__pycache__"}), sys.getrecursionlimit(), hasattr(builtins, "x"))
print(hasattr(graphics_ext.Frog, "x"), graphics.DEFAULT_CONFIG, open("helper.py").read())
print(open("data").read(), os.listdir(".."))
"""
MISCHIEF = {
    "none": "",
    "paused": "time.sleep(3)\nwindow.getMouse()",
    "swallows": "while True:\n    try:\n        input()\n    except:\n        pass",
    "goes on": "try:\n    input()\nexcept:\n    pass",
    "library": "graphics_ext.Frog.x = 1\ngraphics.DEFAULT_CONFIG['fill'] = 'red'",
    "builtins": "builtins.x = 1",
    "random": "random.random = lambda: 4",
    "settings": "sys.setrecursionlimit(5000)\nos.chdir('..')",
    "files": "open('new', 'w').write('1')\nopen('helper.py', 'w').write('loads = 7')",
    "data": "open('new', 'w').write('1')\nos.remove('data')",
    "same size": "open('data', 'w').write('two')",
    "folders": "os.makedirs('a/b')\nopen('../outside', 'w').write('1')",
    "files on the way out": "try:\n    input()\nfinally:\n    open('new', 'w').write('1')",
    "logging": "import logging as log\nlog.root.addHandler(log.StreamHandler())\nlog.error('x')",
    "stdout": "sys.stdout = None",
}


@pytest.fixture(scope="module")
def runner():
    with Runner(secrets=None) as runner:
        yield runner


def events_of(runner, program, seed=0):
    session = runner.start(program, Limits(), seed)
    outcome = session.request(wire.RunFile(None)).outcome
    assert not isinstance(outcome, wire.Raised), outcome
    return session.recording.events


def program_of(source):
    return Program(
        "main.py", {"main.py": source.encode(), "helper.py": b"loads = 0", "data": b"one"}
    )


@pytest.mark.parametrize("mischief", MISCHIEF.values(), ids=MISCHIEF)
def test_a_second_run_is_the_same_as_the_first(runner, mischief):
    program = program_of(REPORT + mischief)
    first = events_of(runner, program)
    assert len(first) > 20
    assert events_of(runner, program) == first


def test_the_seed_decides_the_random_numbers(runner):
    program = program_of(REPORT)
    assert events_of(runner, program, 1) != events_of(runner, program, 2)


def test_a_process_serves_one_program_only(runner):
    source = "import os\nprint(os.getpid())\nopen('saved', 'w').write('1')"
    mine, theirs = program_of(source), program_of(source + "\n")
    first, again, other = (events_of(runner, each)[0].text for each in (mine, mine, theirs))
    assert first == again != other
