"""Demands on values, stand-ins and what a window did over time."""

import pytest

from autograder.checks import MISSING, CheckFailed, expect, unchanged
from autograder.checks.stand_in import StandIn
from tests.frogs import first_failure, grade, write_lab

NAMES = ["cell", "snake", "size"]


def message(demand, *arguments):
    with pytest.raises(CheckFailed) as failed:
        demand(*arguments)
    return failed.value.message


def crash(**expects):
    return StandIn(NAMES, lambda *arguments: arguments, "is_crash", expects)


def call(stand_in, *arguments, names=NAMES):
    return stand_in.take(list(arguments), names, 0, 0.0, 7, 0)


@pytest.mark.parametrize(
    ("kind", "words"),
    [(set, "a set"), (bytes, "a bytes"), ("Entry", "an Entry"), (str, "a string")],
)
def test_any_type_can_be_demanded(kind, words):
    assert f"to be {words}, but it was [1]" in message(expect([1]).to_be_a, kind)


def test_keys():
    has_keys = expect({"score": 1}, "game").to_have_keys
    has_keys(["score"])
    assert "the key 'food'. Its keys are ['score']" in message(has_keys, ["score", "food"])
    assert "game['score'] to be 0, but it was 1" in message(has_keys, {"score": 0})
    assert "to be a dict" in message(expect([]).to_have_keys, ["score"])


def test_unchanged():
    snake = [[1, 2]]
    with unchanged(snake, "snake"):
        snake.sort()
    with pytest.raises(CheckFailed, match=r"afterwards it was \[\[1\]\]"), unchanged(snake, "it"):
        snake[0].pop()


def test_a_stand_in_checks_its_arguments():
    stand_in = crash(cell=(5, 3), snake=list, size=lambda size: size > 4)
    call(stand_in, (5, 3), [], 10)
    assert message(call, stand_in, (3, 5), [], 10) == (
        "I expected `is_crash` to be given (5, 3) as cell, not (3, 5)."
    )
    assert "a list as snake, not None" in message(call, stand_in, (5, 3), None, 10)
    assert "given None as size" in message(call, stand_in, (5, 3), [], None)
    with pytest.raises(TypeError, match="is_crash has no parameter 'sise'"):
        crash(sise=10)


def test_arguments_go_by_name_and_a_missing_one_is_the_other_steps_mistake():
    stand_in = crash(cell=(5, 3), snake=[(0, 0)], size=10)
    right = ((5, 3), [(0, 0)], 10)
    assert call(stand_in, 10, [(0, 0)], (5, 3), names=NAMES[::-1]) == right
    assert call(stand_in, (5, 3), [(0, 0)], names=["head", "body"]) == right
    assert call(stand_in, (5, 3), 10, names=["cell", "size"]) == right
    assert stand_in.calls[-1].arguments == [(5, 3), MISSING, 10]


def test_calls_are_counted():
    stand_in = crash()
    demand = expect(stand_in)
    demand.not_to_be_called()
    assert message(demand.to_be_called) == "I expected it to call `is_crash`, but it did not."
    call(stand_in, 1, 2, 3)
    demand.to_be_called()
    demand.to_be_called(times=1)
    assert message(demand.to_be_called, 2) == "I expected it to call `is_crash` twice, not once."
    assert "did not expect it to call" in message(demand.not_to_be_called)


MOVES = """
from graphics import *
def f(x):
    window = GraphWin("", 300, 100)
    label = Text(Point(50, 50), "ready").draw(window)
    Circle(Point(200, 20), 5).draw(window)
    ball = Circle(Point(20, 20), 5).draw(window)
    ball.move(1, 1)
    window.getMouse()
    label.setText("go")
    ball.move(10, 0)
    ball.undraw()
    ball.move(0, 7)
    ball.draw(window)
    label.undraw()
"""


def outcome(tmp_path, body, source=MOVES):
    checks = f"@step('f')\ndef test_it(student):\n    run = student.start('f', 1)\n    {body}\n"
    return grade(source, lab=write_lab(tmp_path, checks))


def test_texts_and_moves_since_a_moment(tmp_path):
    body = """window, before = run.window, student.moment
    first = expect(window).to_show(circle((21, 21)))
    run.click(first)
    assert window.texts_since(before) == ["go"]
    for ball in (first, expect(window).to_show(circle((31, 28)))):
        assert [(move.dx, move.dy) for move in window.moves(ball, before)] == [(10, 0), (0, 7)]
    assert [move.line for move in window.moves(first)] == [8, 11, 14]
    assert window.moves(expect(window).to_show(circle((200, 20)))) == []"""
    assert outcome(tmp_path, body).score == 1


def test_a_failure_tells_the_note_on_its_run(tmp_path):
    result = outcome(
        tmp_path, "run.note('It is raining.'); run.window", "def f(x):\n    return x\n"
    )
    failure = first_failure(result)
    assert (failure.call, failure.kind) == ("I called f(1). It is raining.", "No window")
