"""The Grid, on real Tk and on the in-memory screen."""

import subprocess
import sys
import textwrap

import pytest

from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.model.recording import Delete, Frame, Printed, Put
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner

SETUP = """
import random, tkinter
from graphics import *
from graphics_ext import Frog, Grid

window = GraphWin("Grid", 401, 401)
grid = Grid(Point(200, 200), 4, 6, 50)
ball = Circle(Point(-7, 900), 10)
ball.setFill("red")

def picture():
    return sorted(
        (window.type(item), [round(value) for value in window.coords(item)],
         window.type(item) != "image" and window.itemcget(item, "fill"))
        for item in window.find_all()
    )

def boxes(color):
    return [coords for _, coords, fill in picture() if fill == color]

def error_of(action, *arguments):
    try:
        action(*arguments)
    except Exception as error:
        return type(error)
"""


def record(program):
    source = (SETUP + textwrap.dedent(program)).encode()
    with Runner(secrets=None) as runner:
        session = runner.start(Program("a.py", {"a.py": source}), Limits(cpu_seconds=30), 0)
        assert session.request(wire.RunFile(None)).outcome == wire.Returned()
        return session.recording.events


@pytest.fixture
def on_both(display):
    def run(program):
        command = [sys.executable, "-c", SETUP + textwrap.dedent(program)]
        done = subprocess.run(command, env=display, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr
        record(program)

    return run


def test_cells_and_points_agree_with_row_zero_on_top(on_both):
    on_both("""
        grid.setCellFill((0, 1), "gold")
        grid.place((3, 5), ball)
        grid.draw(window)
        assert (grid.getRows(), grid.getColumns(), grid.getCellSize()) == (4, 6, 50)
        for upward in (False, True):
            if upward:
                window.setCoords(0, 0, 400, 400)
            assert boxes("gold") == [[100, 100, 150, 150]]
            assert boxes("red") == [[315, 265, 335, 285]]
            for cell in [(row, column) for row in range(4) for column in range(6)]:
                assert grid.pointToCell(grid.cellToPoint(cell)) == cell
            assert grid.pointToCell(Point(*window.toWorld(51, 101))) == (0, 0)
            for outside in [(49, 200), (351, 200), (200, 99), (200, 301)]:
                assert grid.pointToCell(Point(*outside)) is None
        assert grid.pointToCell(None) is None
        grid.move(10, 20)
        assert boxes("red") == [[325, 245, 345, 265]] and boxes("gold") == [[110, 80, 160, 130]]
    """)


def test_it_behaves_like_a_circle(on_both):
    on_both("""
        grid.place((0, 0), ball)
        assert grid.draw(window) is grid and error_of(grid.draw, window) is GraphicsError
        twin, cover = grid.clone(), Circle(Point(0, 0), 5).draw(window)
        grid.move(5, 0)
        grid.setFill("pink"); grid.setOutline("blue"); grid.setWidth(3)
        grid.show({(1, 1): Frog(Point(0, 0), 10), (2, 2): "gold"})
        assert (grid.getCenter().x, twin.getCenter().x) == (205, 200)
        assert boxes("pink") == [[55, 100, 355, 300]] and len(boxes("blue")) == 3 + 5
        assert window.find_all()[-1] == cover.id
        assert twin.getShape((0, 0)) is ball and twin.getCellFill((2, 2)) == ""
        cover.undraw(); grid.undraw(); grid.undraw()
        assert window.find_all() == () and window.items == []
        twin.setCellFill((1, 1), "no such colour")
        assert error_of(twin.draw, window) is tkinter.TclError and window.find_all() == ()
        grid.draw(window)
        window.close()
        grid.place((0, 0), ball); grid.move(1, 1); grid.setFill("red"); grid.undraw()
        assert error_of(grid.draw, window) is GraphicsError
    """)


def test_every_kind_of_shape_is_centred_and_stays_the_callers(on_both):
    on_both("""
        grid.draw(window)
        empty = set(window.find_all())
        a, b = Point(3, 4), Point(23, 14)
        for shape in [ball, Rectangle(a, b), Line(a, b), Polygon(a, b, Point(3, 14)), Text(a, "x"),
                      Image(a, 8, 8), a]:
            before = repr(shape)
            grid.place((0, 0), shape)
            [item] = set(window.find_all()) - empty
            xs, ys = window.coords(item)[::2], window.coords(item)[1::2]
            assert abs(min(xs) + max(xs) - 150) <= 1 and abs(min(ys) + max(ys) - 250) <= 1, shape
            assert repr(shape) == before and shape.canvas is None
        picture = Image(a, 8, 8)
        for column in range(6):
            grid.show({(0, column): picture})
        assert len(Image.imageCache) == 2
    """)


def test_a_bad_cell_or_look_changes_nothing(on_both):
    on_both("""
        grid.draw(window).show({(1, 1): "gold", (2, 2): ball})
        before = picture()
        for bad in [(-1, 0), (4, 0), (0, 6), (1.5, 2), (1, 2, 3), "ab", None, Point(1, 1)]:
            assert error_of(grid.place, bad, ball) is GraphicsError, bad
            assert error_of(grid.cellToPoint, bad) is GraphicsError, bad
            assert error_of(grid.show, {(0, 0): "red", bad: "red"}) is GraphicsError, bad
        assert error_of(grid.show, [(0, 0)]) is GraphicsError
        assert error_of(grid.show, {(0, 0): {"Up": ball}}) is GraphicsError
        assert error_of(grid.place, (0, 0), "red") is GraphicsError
        assert error_of(grid.setCellFill, (0, 0), ball) is GraphicsError
        assert error_of(grid.setCellFill, (1, 1), "no such colour") is tkinter.TclError
        assert picture() == before and grid.getCellFill((1, 1)) == "gold"
        for bad in [(0, 3, 10), (3, 2.5, 10), (3, 3, 0)]:
            assert error_of(Grid, Point(0, 0), *bad) is GraphicsError
    """)


def test_any_changes_leave_what_a_fresh_drawing_shows(on_both):
    on_both("""
        chance, frog = random.Random(1), Frog(Point(0, 0), 10)
        grid.draw(window)
        for _ in range(150):
            cell, other = [(chance.randrange(2), chance.randrange(3)) for _ in range(2)]
            color, shape = chance.choice(["gold", "blue", ""]), chance.choice([ball, frog])
            method, *arguments = chance.choice([
                (grid.place, cell, shape), (grid.setCellFill, cell, color), (grid.clearCell, cell),
                (grid.show, {cell: shape, other: color}), (grid.move, 2, -1), (grid.clear,),
                (ball.setFill, color),
            ])
            method(*arguments)
            if method == grid.place:
                assert grid.getShape(cell) is shape
            changed = picture()
            grid.undraw()
            assert window.find_all() == ()
            grid.draw(window)
            assert picture() == changed
    """)


def test_only_changed_cells_are_drawn_and_in_one_update():
    events = record("""
        grid.draw(window).show({(0, column): ball for column in range(5)})
        print("moved")
        grid.show({(0, column): ball for column in range(1, 6)})
        print("same")
        grid.show({(0, column): ball for column in range(1, 6)})
        grid.place((0, 1), ball)
        grid.clearCell((3, 3))
        ball.setFill("blue")
        time.sleep(1)
        print("recoloured")
        grid.place((0, 1), ball)
    """)
    counts, label = {}, ""
    for event in events:
        if isinstance(event, Printed):
            label = event.text.strip() or label
        counts.setdefault(label, []).append(type(event))
    tally = {key: [kinds.count(k) for k in (Put, Delete, Frame)] for key, kinds in counts.items()}
    assert tally["moved"] == tally["recoloured"] == [1, 1, 1]
    assert tally["same"] == [0, 0, 0]
