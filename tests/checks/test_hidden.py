"""What comes from a hidden case is marked, and reaches nothing that is not."""

import pytest

from tests.frogs import grade, write_lab

PUBLIC = """
@step("f")
def test_one(student, x=1):
    expect(student.f(x)).to_equal(x)
@step("f")
def test_two(student):
    expect(student.f(2)).to_equal(2)
"""
HIDDEN = """
from autograder.checks import *
import test_tiny
test_more = more_inputs(test_tiny.test_one, {"x": 777})
@step("f")
def test_own(student):
    expect(student.f(888)).to_equal(888)
@whole_program
def test_play(student):
    student.f(999)
"""


@pytest.fixture
def run(tmp_path):
    lab = write_lab(tmp_path, PUBLIC)
    lab.hidden_checks.write_text(HIDDEN)
    return lambda body: grade(f"def f(x):\n    {body}\n    return x\n", lab=lab, hidden=True)


@pytest.mark.parametrize(
    ("body", "call", "hidden", "score"),
    [
        ("if x == 1: return 0", "f(1)", False, 2),
        ("if x == 777: return 0", "f(777)", True, 2),
        ("if x == 888: return 0", "f(888)", True, 2),
        ("if x in (777, 2): return 0", "f(2)", False, 1),
        ("while x in (777, 2): print(x)", "f(2)", False, 0),
        ("while x == 777: print(x)", "f(777)", True, 0),
    ],
)
def test_a_failure_says_whether_it_is_hidden(run, body, call, hidden, score):
    [step] = run(body).steps
    [failure] = step.failures
    assert (failure.call, failure.hidden, step.score) == (f"I called {call}.", hidden, score)


def test_notes_and_the_replay_hold_nothing_hidden(run):
    result = run("if x > 2: exec(f'import package{x}'); assert x != 999")
    assert (result.score, result.notes, result.replay) == (3, [], None)
