"""A module that this Python lacks is the grader's limit. A misspelt one is a mistake."""

import pytest

from tests.frogs import SOLUTION, first_failure, grade, lost, write_lab

CHECK = "@step('f')\ndef test_it(student):\n    expect(student.f(3)).to_equal(3)\n"
PLAYS = """
pygame.init(); pygame.mixer.music.load("a.mp3"); pygame.mixer.music.play(-1)
sound = pygame.mixer.Sound("a.wav"); sound.set_volume(sound.get_volume() / 2); sound.play()
while pygame.mixer.music.get_busy(): pygame.time.Clock().tick(10)
"""


@pytest.fixture
def run(tmp_path):
    """Grades a right function with code above it and code at its start."""
    lab = write_lab(tmp_path, CHECK)

    def run(above, inside="", files=None):
        body = "".join(f"    {line}\n" for line in inside.splitlines())
        return grade(f"{above}\ndef f(x):\n{body}    return x\n", files, lab=lab)

    return run


@pytest.mark.parametrize(
    ("above", "inside"),
    [
        ("import msvcrt, scipy, some_rare_package", ""),
        ("import msvcrt, subprocess", ""),  # subprocess takes msvcrt as the sign of Windows
        ("import matplotlib.pyplot as plt, scipy.stats", ""),
        ("from PIL import _imaging", ""),
        ("from matplotlib import pyplot\nimport yaml", "assert yaml.safe_load('1') == 1"),
        ("from scipy.stats import norm\nfrom pygame.locals import *", ""),
        ("import pygame\nKEYS = {pygame.K_UP: 1}", ""),
        ("", "import msvcrt"),
        ("import msvcrt\nmsvcrt.getch()", ""),
        ("import winsound", "winsound.Beep(440, 200)"),
        ("from winsound import *", "PlaySound('a.wav', SND_FILENAME | SND_ASYNC)"),
        ("from playsound import playsound", "playsound('a.mp3', block=False)"),
        ("import simpleaudio as sa", "sa.WaveObject.from_wave_file('a').play().wait_done()"),
        ("import pygame", PLAYS),
        ("from pygame import mixer\nmixer.init()", "mixer.Sound('a.wav').play()"),
        ("from pygame import *", "init(); mixer.music.play()"),
        ("import pygame", "try: int('x')\nexcept pygame.error: pass\nexcept ValueError: pass"),
        ("try: import scipy\nexcept ImportError: scipy = None", "if scipy: scipy.go()"),
        ("try: import scipy\nexcept: scipy = None", "if scipy: scipy.go()"),
        ("try: from scipy import floor\nexcept ImportError: from math import floor", "floor(1)"),
        ("import contextlib\nwith contextlib.suppress(ImportError): import scipy; scipy.go()", ""),
        ("import importlib.util as u\nif u.find_spec('scipy'): import scipy; scipy.go()", ""),
        ("try: import winsound\nexcept ImportError: pass", "winsound.MessageBeep()"),
        ("try: import pygame\nexcept ImportError: exit('Install pygame')", PLAYS),
    ],
)
def test_it_costs_nothing(run, above, inside):
    assert run(above, inside).steps[0].status == "passed"


def test_a_helper_may_import_it(run):
    files = {"noise.py": b"from winsound import *\nimport scipy\n"}
    assert run("from noise import *", "Beep(1, 1)", files).score == 1


def test_a_fallback_for_a_helper_is_taken(run):
    above = "try: from fast import same\nexcept ImportError: same = int"
    assert run(above, "same(x)", {"fast.py": b"from scipy import same"}).score == 1


def test_an_installed_sound_module_is_silent_and_otherwise_itself(run, tmp_path, monkeypatch):
    (tmp_path / "pygame.py").write_text("K_UP = 5\ndef init():\n    raise OSError('no speaker')\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = run("import pygame", "pygame.init(); assert pygame.K_UP == 5")
    assert (result.score, result.notes) == (1, [])


def test_the_students_own_module_of_that_name_is_theirs(run):
    files = {"playsound.py": b"def playsound():\n    return 3\n"}
    assert run("from playsound import playsound", "x = playsound()", files).score == 1


@pytest.mark.parametrize(
    ("above", "inside"),
    [
        ("import msvcrt", "msvcrt.getch()"),
        ("import scipy as sp", "try: x = 2 * sp.pi\nexcept: x = 0"),
        ("import pygame", "pygame.display.set_mode((9, 9))"),
        ("import pygame\nclass Frog(pygame.sprite.Sprite): pass", ""),
        ("from scipy import *", "zeros(3)"),
        ("from some_rare_package import LIMIT", "x = min(x, LIMIT)"),
        ("try: import scipy as sp\nexcept ImportError: print('Install it')", "sp.go()"),
        ("import importlib", "importlib.import_module('scipy')"),
    ],
)
def test_a_use_is_beyond_the_grader(run, above, inside):
    result = run(above, inside)
    failure = first_failure(result)
    assert (result.steps[0].status, failure.kind) == ("grader error", "Beyond the grader")
    assert "this Python has no module" in failure.message
    assert failure.line


@pytest.mark.parametrize(
    "name",
    ["randon", "Tkinter", "maths", "tiem", "os.paht", "helpers", "tiny_tools", "shaeps", "art"],
)
def test_a_clear_mistake_is_the_students(run, name):
    result = run(f"import {name}", files={"shapes.py": b"", "old/art.py": b""})
    assert (result.steps[0].status, first_failure(result).kind) == ("failed", "Unknown module")


@pytest.mark.parametrize(("above", "inside"), [("import winsound", ""), ("", "import winsound")])
def test_the_student_is_told_that_it_is_missing(run, above, inside):
    [note] = run(above, inside).notes
    assert "no module `winsound`" in note


def test_a_race_with_sound_earns_full_marks():
    source = SOLUTION.replace("import random", "import random, winsound")
    source = source.replace("    leader = 0\n", "    leader = 0\n    winsound.Beep(440, 500)\n")
    assert lost(grade(source, hidden=True)) == []
