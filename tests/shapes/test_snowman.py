"""The Snowman, on real Tk."""

import subprocess
import sys
import textwrap

import pytest

SETUP = """
from graphics import Circle, GraphicsError, GraphWin, Point
from graphics_ext import Snowman

window = GraphWin("Snowman", 400, 400)
snowman = Snowman(Point(200, 330), 60)

def inked():
    return [item for item in window.find_all() if window.itemcget(item, "fill")]

def parts():
    return {window.gettags(item)[2]: window.coords(item) for item in inked()}

def error_of(action, *arguments):
    try:
        action(*arguments)
    except Exception as error:
        return type(error), str(error)
"""


@pytest.fixture
def on_tk(display):
    def run(program):
        command = [sys.executable, "-c", SETUP + textwrap.dedent(program)]
        done = subprocess.run(command, env=display, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stderr

    return run


def test_each_stage_adds_to_the_last_and_can_be_undone(on_tk):
    on_tk("""
        snowman.draw(window)
        looks = [parts()]
        assert looks == [{}] and snowman.getStage() == 0
        for stage in range(1, 9):
            snowman.setStage(stage)
            assert snowman.getStage() == stage
            assert len(parts()) > len(looks[-1]) and parts() | looks[-1] == parts()
            looks.append(parts())
        assert looks[1] == {"part:base": [140, 270, 260, 390]}
        left, top, right, bottom = window.bbox("all")
        assert 200 - 120 < left and right < 200 + 120 and 330 - 240 < top and bottom <= 392
        for stage in [3, 0, 8]:
            snowman.setStage(stage)
            assert parts() == looks[stage]
        for bad in [-1, 9, 2.5, "3", None]:
            assert error_of(snowman.setStage, bad)[0] is GraphicsError
            assert parts() == looks[8] and snowman.getStage() == 8
    """)


def test_it_behaves_like_a_circle(on_tk):
    on_tk("""
        snowman.setStage(2)
        snowman.draw(window)
        twin = snowman.clone()
        twin.setStage(8)
        snowman.move(10, -20)
        snowman.setFill("pink")
        snowman.setOutline("navy")
        snowman.setWidth(3)
        base = inked()[0]
        look = [window.itemcget(base, option) for option in ["fill", "outline", "width"]]
        assert look == ["pink", "navy", "3.0"] and window.coords(base) == [150, 250, 270, 370]
        assert (snowman.getCenter().getY(), twin.getCenter().getY()) == (310, 330)
        assert (snowman.getStage(), snowman.getRadius(), len(parts())) == (2, 60, 2)
        circle = Circle(Point(0, 0), 5).draw(window)
        assert error_of(snowman.draw, window) == error_of(circle.draw, window) != None
        assert error_of(snowman.setFill, "snoww") == error_of(circle.setFill, "snoww") != None
        snowman.undraw()
        assert window.find_all() == (circle.id,)
        window.close()
        assert error_of(twin.draw, window) == error_of(circle.clone().draw, window) != None
    """)


def test_it_grows_in_one_update_and_stays_behind_later_shapes(on_tk):
    on_tk("""
        snowman.draw(window)
        cover = Circle(Point(200, 300), 20).draw(window)
        updates = []
        window.update = lambda: updates.append(len(parts()))
        snowman.setStage(8)
        assert updates == [len(parts())] and window.find_all()[-1] == cover.id
    """)


def test_it_stands_upright_under_set_coords(on_tk):
    on_tk("""
        window.setCoords(0, 0, 10, 10)
        small = Snowman(Point(5, 2), 1.5).draw(window)
        small.setStage(8)
        circle = Circle(Point(5, 2), 1.5).draw(window)
        assert parts()["part:base"] == window.coords(circle.id)
        tops = [min(parts()[f"part:{name}"][1::2]) for name in ["hat", "head", "middle", "base"]]
        assert tops == sorted(tops)
    """)
