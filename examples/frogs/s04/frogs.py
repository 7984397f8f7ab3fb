"""Frog Races: four frogs hop from the top of the window to the bottom."""

import random
import time

from graphics import GraphWin, Line, Point
from graphics_ext import Frog

WIDTH = 700
HEIGHT = 600
START = 120  # the y of the starting line
END = 540  # the y of the finish line
RADIUS = 34  # of a frog's belly


def draw_racing_lines(window: GraphWin, start: int, end: int) -> None:
    """Draw two horizontal lines across window, at y = start and at y = end.

    Each covers at least 80% of the window's width. Return nothing.
    """
    top = Line(Point(0, start), Point(window.getWidth(), start))
    top.setFill("white")
    top.setWidth(6)
    top.draw(window)
    bottom = Line(Point(0, end), Point(window.getWidth(), end))
    bottom.setFill("gold")
    bottom.setWidth(6)
    bottom.draw(window)


def create_frogs(window: GraphWin) -> list[Frog]:
    """Draw four frogs of four different colours in window, all centred at (0, 0).

    They must be small enough to fit side by side. Return them in a list.
    """
    colours = ["salmon", "khaki", "plum", "turquoise"]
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
    lane = width / 4
    for i in range(4):
        frog_list[i].move(lane * i + lane / 2, start - frog_list[i].getRadius())


def race(frog_list: list[Frog], end: int) -> None:
    """Race the frogs. In each round, every frog makes its own random move down the window.

    Stop at the end of the first round in which some frog's left foot is past y = end.
    Return nothing.
    """
    while True:
        for frog in frog_list:
            frog.move(0, random.randint(0, 12))
            if frog.getLeftFoot().getY() > end:
                return
        time.sleep(0.05)


def winner(frog_list: list[Frog]) -> int:
    """Return the number, 1 to 4 from the left, of the frog that is furthest down.

    In a tie, return the number of any of the leaders.
    """
    heights = []
    for frog in frog_list:
        heights.append(frog.getCenter().getY())
    return heights.index(max(heights))


def main() -> None:
    """Set up the race, ask which frog will win, run it, and say whether the guess was right."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    window.setBackground("dark sea green")
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)

    print("It is race day at the pond.")
    pick = input("Pick a frog, 1 to 4: ")
    while pick not in ["1", "2", "3", "4"]:
        print("That is not one of the frogs.")
        pick = input("Pick a frog, 1 to 4: ")
    race(frog_list, END)
    best = winner(frog_list)
    if best == int(pick):
        print("Congrats, your frog won!")
    else:
        print("Sorry, frog", best, "won.")

    print("Click the window to close it.")
    while window.isOpen() and window.checkMouse() is None:
        time.sleep(0.05)
    window.close()


if __name__ == "__main__":
    main()
