"""What a Pug adds to the behaviour that every shape shares, on real Tk."""

import subprocess
import sys
import textwrap

import pytest

SETUP = """
import math, time
from graphics import GraphicsError, GraphWin, Point
from graphics_ext import Pug

window = GraphWin("Pug", 401, 401)
pug = Pug(Point(200, 200), 100)

def shown():
    items = [item for item in window.find_all() if window.itemcget(item, "state") != "hidden"]
    names = [window.gettags(item)[2].removeprefix("part:") for item in items]
    return {name: [round(x, 6) for x in window.coords(item)] for name, item in zip(names, items)}

def film(action):
    frames = []
    time.sleep = lambda seconds: frames.append((seconds, shown()))
    action()
    return frames
"""


@pytest.fixture
def on_tk(display):
    def run(program):
        command = [sys.executable, "-c", SETUP + textwrap.dedent(program)]
        subprocess.run(command, env=display, check=True, timeout=120)

    return run


def test_the_four_looks_differ_in_shape_and_fit_their_space(on_tk):
    on_tk("""
        looks = []
        for look in range(4):
            pug = Pug(Point(200, 200), 100, look).clone().draw(window)
            pug.setLit(True)
            assert pug.getLook() == look and pug.getRadius() == 100
            assert all(50 <= value <= 350 for part in shown().values() for value in part)
            looks.append(set(shown()))
            pug.undraw()
        for look in looks:
            assert look.difference(*(other for other in looks if other is not look))
    """)


def test_being_lit_lasts_through_other_changes(on_tk):
    on_tk("""
        pug.draw(window)
        dark = shown()
        pug.setLit(True)
        twin = pug.clone()
        pug.setFill("black")
        pug.undraw()
        pug.draw(window)
        assert shown().keys() - dark.keys() == {"glow", "long tongue"}
        pug.setLit(False)
        assert shown() == dark and twin.isLit() and not pug.isLit()
    """)


@pytest.mark.parametrize(
    "setting", ["", "window.setCoords(0, 0, 400, 400)", "window.autoflush = 0"]
)
def test_a_highlight_hops_upward_and_leaves_no_trace(on_tk, setting):
    on_tk(f"""
        {setting}
        pug.draw(window)
        before, autoflush = shown(), window.autoflush
        assert before["left eye"][1] < before["nose"][1]
        frames = film(lambda: pug.highlight(0.9))
        assert math.isclose(sum(seconds for seconds, _ in frames), 0.9)
        assert all("glow" in frame for _, frame in frames)
        rises = [before["nose"][1] - frame["nose"][1] for _, frame in frames]
        assert min(rises) == 0 and max(rises) > 10
        assert shown() == before and pug.getCenter().y == 200 and window.autoflush == autoflush
    """)


def test_a_highlight_is_quiet_when_there_is_nothing_to_see(on_tk):
    on_tk("""
        assert film(pug.highlight) == []
        pug.draw(window)
        time.sleep = lambda seconds: window.after(0, window.close)
        pug.highlight()
        assert window.isClosed() and not pug.isLit() and pug.getCenter().y == 200
        assert film(pug.highlight) == []
    """)


def test_clicks_and_bad_values(on_tk):
    on_tk("""
        pug.move(50, 0)
        assert pug.contains(Point(360, 160)) and not pug.contains(Point(110, 200))
        assert not pug.contains(None)
        for bad in [lambda: Pug(Point(0, 0), 9, 4), lambda: Pug(Point(0, 0), 9, "bow"),
                    lambda: Pug(Point(0, 0), 9, -1), lambda: pug.highlight(-1)]:
            try:
                bad()
            except GraphicsError as error:
                assert "Illegal option value" in str(error)
            else:
                raise AssertionError("no error")
    """)
