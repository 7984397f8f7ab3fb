"""Frog Races: four frogs hop from the top of the window to the bottom."""

import random
import time

from graphics import GraphWin, Line, Point
from graphics_ext import Frog

WIDTH = 700
HEIGHT = 600
START = 120  # the y of the starting line
END = 540  # the y of the finish line
RADIUS = 30  # of a frog's belly


def draw_racing_lines(window: GraphWin, start: int, end: int) -> None:
    """Draw two horizontal lines across window, at y = start and at y = end.

    Each covers at least 80% of the window's width. Return nothing.
    """
    top = Line(Point(0, start), Point(window.getWidth(), start))
    top.setFill("black")
    top.setWidth(3)
    top.draw(window)
    bottom = Line(Point(0, end), Point(window.getWidth(), end))
    bottom.setFill("red")
    bottom.setWidth(3)
    bottom.draw(window)


def create_frogs(window: GraphWin) -> list[Frog]:
    """Draw four frogs of four different colours in window, all centred at (0, 0).

    They must be small enough to fit side by side. Return them in a list.
    """
    colours = ["red", "blue", "green", "yellow"]
    frogs = []
    for i in range(4):
        frog = Frog(Point(0, 0), RADIUS)
        frog.setFill(colours[i])
        frog.draw(window)
        frogs.append(frog)
    return frogs


def move_to_starting_line(frog_list: list[Frog], start: int, width: int) -> None:
    """Move the four frogs from (0, 0) to the line at y = start, left to right in list order.

    Each belly must be inside a window that is width wide, and overlap no other. Return nothing.
    """
    pass  # YOUR CODE HERE


def race(frog_list: list[Frog], end: int) -> None:
    """Race the frogs. In each round, every frog makes its own random move down the window.

    Stop at the end of the first round in which some frog's left foot is past y = end.
    Return nothing.
    """
    pass  # YOUR CODE HERE


def winner(frog_list: list[Frog]) -> int:
    """Return the number, 1 to 4 from the left, of the frog that is furthest down.

    In a tie, return the number of any of the leaders.
    """
    pass  # YOUR CODE HERE


def main() -> None:
    """Set up the race, ask which frog will win, run it, and say whether the guess was right."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    window.setBackground("light cyan")
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)

    pass  # YOUR CODE HERE

    print("Click the window to close it.")
    while window.isOpen() and window.checkMouse() is None:
        time.sleep(0.05)
    window.close()


if __name__ == "__main__":
    main()
