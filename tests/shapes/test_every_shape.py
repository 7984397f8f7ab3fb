"""What every graphics_ext shape shares with Circle, on real Tk and on the in-memory screen."""

import subprocess
import sys

import pytest

from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.model.recording import Frame
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner

SHAPES = {
    "Frog": "Frog(Point(100, 100), 20)",
    "Button": "Button(Point(100, 100), 60, 30, 'Go')",
    "Grid": "Grid(Point(100, 100), 2, 2, 20)",
    "Pug": "Pug(Point(100, 100), 20)",
}
LIKE_A_CIRCLE = """
import tkinter
from graphics import *
from graphics_ext import *

def raises(kind, action):
    try:
        action()
    except kind as error:
        return str(error)
    raise AssertionError("no error")

def xs():
    return [x for item in window.find_all() for x in window.coords(item)[::2]]

window, shape = GraphWin("Test", 201, 201), {make}
assert shape.draw(window) is shape
assert raises(GraphicsError, lambda: shape.draw(window)) == OBJ_ALREADY_DRAWN
before, twin = xs(), shape.clone()
shape.move(30, 5)
assert all(abs(new - old - 30) < 1e-6 for old, new in zip(before, xs(), strict=True))
assert (shape.getCenter().x, shape.getCenter().y, twin.getCenter().x) == (130, 105, 100)
cover = Circle(Point(0, 0), 5).draw(window)
shape.setFill("red"); shape.setOutline("blue"); shape.setWidth(3)
assert window.find_all()[-1] == cover.id and twin.config["fill"] != "red"
assert "red" in [window.itemcget(item, "fill") for item in window.find_all()]
cover.undraw()
count = len(window.find_all())
window.setCoords(0, 0, 400, 400)
assert len(window.find_all()) == count and 40 < min(xs()) < 65 < max(xs()) < 90
shape.undraw(); shape.undraw()
assert window.find_all() == () and window.items == []
twin.setFill("no such colour")
assert "no such colour" in raises(tkinter.TclError, lambda: twin.draw(window))
assert window.find_all() == ()
window.close()
assert "closed window" in raises(GraphicsError, lambda: shape.draw(window))
"""
FROG = """
from graphics import *
from graphics_ext import Frog
window = GraphWin("Test", 400, 400)
frog = Frog(Point(200, 200), 50).draw(window)
frog.move(0, 10)
print(frog.getLeftFoot().x, frog.getLeftFoot().y)
"""


def record(source):
    with Runner(secrets=None) as runner:
        session = runner.start(Program("a.py", {"a.py": source.encode()}), Limits(), 0)
        assert session.request(wire.RunFile(None)).outcome == wire.Returned()
        return session


@pytest.mark.parametrize("make", SHAPES.values(), ids=SHAPES)
def test_it_behaves_like_a_circle(display, make):
    source = LIKE_A_CIRCLE.format(make=make)
    subprocess.run([sys.executable, "-c", source], env=display, check=True)
    record(source)


def test_a_frog_fits_in_two_radii_and_moves_in_one_update():
    session = record(FROG)
    parts = {item.tags[2]: item for item in session.scene.windows[1].items.values()}
    assert parts["part:belly"].box == (150, 160, 250, 260)
    for left, top, right, bottom in (part.box for part in parts.values()):
        assert 100 <= left <= right <= 300
        assert 110 <= top <= bottom <= 310
    x, y = map(float, session.recording.dialogue().split())
    assert y == pytest.approx(max(part.box[3] for part in parts.values()))
    assert x < 200
    assert sum(isinstance(event, Frame) for event in session.recording.events) == 3
