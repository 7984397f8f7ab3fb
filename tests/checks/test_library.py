"""The check library, as a lab's author uses it."""

import sys

import pytest

from autograder.checks.driver import with_grader
from autograder.checks.own_work import solution_program
from autograder.model.errors import LabError
from autograder.model.program import Program
from tests.frogs import first_failure, grade, write_lab

DRAWS = """
from graphics import *
from graphics_ext import Frog
def f(window):
    Circle(Point(50, 60), 10).draw(window).setFill("red")
    Rectangle(Point(5, 5), Point(25, 45)).draw(window)
    Line(Point(150, 0), Point(150, 200)).draw(window)
    Text(Point(90, 90), "Hello there").draw(window)
    Frog(Point(100, 150), 10).draw(window)
"""


def outcome(tmp_path, body, source):
    lab = write_lab(tmp_path, f"@step('f')\ndef test_it_works(student):\n    {body}\n")
    return grade(source, lab=lab)


@pytest.mark.parametrize(
    ("demand", "words"),
    [
        ("to_show(circle((51, 60), 10, '#ff0000'), rectangle((5, 5, 25, 45)))", None),
        ("to_show(text('HELLO'), vertical_line(150), shape('Frog', over=(100, 150)))", None),
        ("not_to_show(text('bye'), horizontal_line(100))", None),
        ("to_show(circle((50, 70), 10))", "The nearest one is at (50, 60) with radius 10."),
        ("to_show(circle((50, 60), 10, '#0000ff'))", "filled #ff0000"),
        ("to_show(rectangle((5, 5, 25, 55)))", "is from (5, 5) to (25, 45)"),
        ("to_show(text('Goodbye'))", "says 'Hello there'"),
        ("to_show(vertical_line(120))", "is at x = 150"),
        ("to_show(shape('Pug'))", "There is no Pug."),
        ("not_to_show(text('hello'))", "did not expect"),
    ],
)
def test_matchers(tmp_path, demand, words):
    body = f"w = student.window(200, 200); student.f(w); expect(w).{demand}"
    result = outcome(tmp_path, body, DRAWS)
    if words is None:
        assert result.score == 1
    else:
        assert words in first_failure(result).message


def test_a_check_can_look_then_click_and_press(tmp_path):
    source = "import time\ndef f(w):\n    p = w.getMouse()\n    time.sleep(60)\n"
    source += "    return p.x, w.getKey(), input()\n"
    body = """run = student.start("f", student.window(99, 99))
    assert run.waiting_for == "click"
    run.click((7, 8))
    assert not run.until(lambda: run.waiting_for, within=50, every=5)
    run.settle(20)
    assert run.waiting_for == "key" and 60 < student.now < 62
    run.press("Up")
    run.type("hi")
    assert run.value == (7, "Up", "hi")"""
    assert outcome(tmp_path, body, source).score == 1


def test_saved_files_last_through_a_restart(tmp_path):
    source = "def f(x):\n    open('n', 'a').write(x)\n"
    body = "student.f('a'); student.restart(); student.f('b'); assert student.files['n'] == b'ab'"
    assert outcome(tmp_path, body, source).score == 1


def test_a_plain_assert_fails_without_showing_its_code(tmp_path, monkeypatch):
    # The pytest that runs this test would rewrite the assert, which labkit's own does not.
    monkeypatch.setattr(sys, "meta_path", [it for it in sys.meta_path if "Rewrit" not in repr(it)])
    result = outcome(tmp_path, "assert student.f(1) == 12345", "def f(x):\n    return x\n")
    assert first_failure(result).message == "This is not so yet: it works."


def test_an_exception_in_a_check_is_a_grader_error_with_its_line(tmp_path):
    result = outcome(tmp_path, "student.f(1) + nothing", "def f(x):\n    return x\n")
    assert result.steps[0].status == "grader error"
    assert "test_tiny.py, line 4" in first_failure(result).message


def test_one_students_changes_to_an_input_do_not_reach_the_next(tmp_path):
    checks = "DATA = [1]\n@step('f')\ndef test_it(student):\n    assert student.f(DATA) == 1\n"
    lab = write_lab(tmp_path, checks)
    program = Program("tiny.py", {"tiny.py": b"def f(x):\n    return x.pop()\n"})
    scores = with_grader(
        lab, lambda it: [it.grade(program).score for _ in range(2)], hidden=True, secrets=None
    )
    assert scores == [1, 1]


@pytest.mark.parametrize(
    ("checks", "words"),
    [
        ("def test_a(student:\n", "test_tiny.py, line 2: SyntaxError"),
        ("\nimport nowhere\n", "test_tiny.py, line 3: ModuleNotFoundError"),
        ("def test_a(student): pass\n", "test_tiny.py, line 2: test_a needs a @step"),
        ("@step('g')\ndef test_a(student): pass\n", "line 2: 'g' is not a step"),
        ("@step('f', points=0)\ndef test_a(student): pass\n", "line 2: points must be"),
        ("@step\ndef test_a(student): pass\n", "line [23]: TypeError: @step needs"),
        ("import pytest\n@pytest.mark.skip\ndef test_a(): pass\n", "line 3: .* be skipped"),
        ("def a(student): pass\ntest_b = more_inputs(a, {'x': 1})\n", "line 3: .* no parameter"),
        ("", "'f' in lab.toml has no check"),
    ],
)
def test_an_authors_mistake_stops_grading_with_file_and_line(tmp_path, checks, words):
    with pytest.raises(LabError, match=words):
        grade("def f(x): return x", lab=write_lab(tmp_path, checks))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("style_pionts = 2", "line 2: .*unknown field `style_pionts`"),
        ("\nstyle_points = 'two'", "line 3: Expected `float`"),
        ("given = sample.py", "line 2"),
        ("given = ['../../solutions/tiny/tiny.py']", "line 2"),
        ("[[steps]]\nname = 'a'\n[[steps]]\nname = 3", "line 5: Expected `str`"),
    ],
)
def test_a_mistake_in_lab_toml_has_its_line(tmp_path, settings, words):
    with pytest.raises(LabError, match=f"lab.toml, {words}"):
        write_lab(tmp_path, "", settings=settings)


def test_an_error_inside_given_code_points_at_the_students_call(tmp_path):
    checks = "@step('f')\ndef test_it(student):\n    student.f(0)\n"
    lab = write_lab(tmp_path, checks, settings="given = ['kit.py']")
    (lab.folder / "kit.py").write_text("def share(n):\n    return 1 / n\n")
    source = "import kit\ndef f(x):\n    kit.share(x)\n"
    failure = first_failure(grade(source, {"kit.py": b"def share(n): pass"}, lab=lab))
    assert (failure.kind, failure.file, failure.line) == ("Divides by zero", "tiny.py", 3)


def test_a_constant_is_whole_again_before_the_next_check_reads_it(tmp_path):
    one = "@step('f')\ndef test_{}(student):\n    assert len(DATA) == 1\n    student.f(DATA)\n"
    lab = write_lab(tmp_path, "DATA = [1]\n" + one.format("a") + one.format("b"))
    assert grade("def f(x):\n    x.pop()\n", lab=lab).score == 2


FIXTURE = "import pytest\n@pytest.fixture\ndef two():\n    {}\n    return 2\n@step('f')\n"


@pytest.mark.parametrize(
    ("setup", "body", "status", "words"),
    [
        ("pass", "assert student.f(x) == x * two", "passed", None),
        ("pass", "pytest.fail('Too small.')", "failed", "Too small."),
        ("assert False", "pass", "grader error", "test_tiny.py, line 5"),
    ],
)
def test_pytests_own_tools_work_in_checks(tmp_path, setup, body, status, words):
    checks = FIXTURE.format(setup) + f"def test_a(student, two, x=1):\n    {body}\n"
    lab = write_lab(tmp_path, checks + "test_b = more_inputs(test_a, {'x': 5})\n")
    [step] = grade("def f(x):\n    return 2 * x\n", lab=lab).steps
    assert step.status == status
    assert words is None or words in step.failures[0].message


@pytest.mark.parametrize(
    ("solution", "words"),
    [("def g(x): return x", "has the step f"), ("def f(x):\n  return y", "tiny.py, line 2")],
)
def test_a_solution_that_fails_stops_grading(tmp_path, solution, words):
    lab = write_lab(tmp_path, "@step('f')\ndef test_a(student):\n    student.f(1)\n", solution)
    with pytest.raises(LabError, match=words):
        with_grader(lab, lambda it: it.learn(solution_program(lab)), hidden=True, secrets=None)
