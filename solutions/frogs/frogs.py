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
    ### BEGIN SOLUTION
    for y in [start, end]:
        line = Line(Point(0, y), Point(window.getWidth(), y))
        line.setWidth(4)
        line.setFill("steel blue")
        line.draw(window)
    ### END SOLUTION


def create_frogs(window: GraphWin) -> list[Frog]:
    """Draw four frogs of four different colours in window, all centred at (0, 0).

    They must be small enough to fit side by side. Return them in a list.
    """
    ### BEGIN SOLUTION
    frog_list = []
    for color in ["gold", "tomato", "sky blue", "orchid"]:
        frog = Frog(Point(0, 0), RADIUS)
        frog.setFill(color)
        frog.draw(window)
        frog_list.append(frog)
    return frog_list
    ### END SOLUTION


def move_to_starting_line(frog_list: list[Frog], start: int, width: int) -> None:
    """Move the four frogs from (0, 0) to the line at y = start, left to right in list order.

    Each belly must be inside a window that is width wide, and overlap no other. Return nothing.
    """
    ### BEGIN SOLUTION
    gap = width / (len(frog_list) + 1)
    x = gap
    for frog in frog_list:
        frog.move(x, start - frog.getLeftFoot().getY())
        x = x + gap
    ### END SOLUTION


def race(frog_list: list[Frog], end: int) -> None:
    """Race the frogs. In each round, every frog makes its own random move down the window.

    Stop at the end of the first round in which some frog's left foot is past y = end.
    Return nothing.
    """
    ### BEGIN SOLUTION
    finished = False
    while not finished:
        for frog in frog_list:
            frog.move(0, random.randint(0, 14))
            if frog.getLeftFoot().getY() > end:
                finished = True
        time.sleep(0.06)
    ### END SOLUTION


def winner(frog_list: list[Frog]) -> int:
    """Return the number, 1 to 4 from the left, of the frog that is furthest down.

    In a tie, return the number of any of the leaders.
    """
    ### BEGIN SOLUTION
    leader = 0
    for index in range(len(frog_list)):
        if frog_list[index].getLeftFoot().getY() > frog_list[leader].getLeftFoot().getY():
            leader = index
    return leader + 1
    ### END SOLUTION


def main() -> None:
    """Set up the race, ask which frog will win, run it, and say whether the guess was right."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    window.setBackground("light cyan")
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)

    ### BEGIN SOLUTION
    print("Welcome to the Frog Races! The frogs are numbered 1 to 4 from the left.")
    guess = input("Which frog will win? ").strip()
    while guess not in ["1", "2", "3", "4"]:
        print("There is no such frog. Type 1, 2, 3 or 4.")
        guess = input("Which frog will win? ").strip()

    race(frog_list, END)
    first = winner(frog_list)
    if int(guess) == first:
        print("Congratulations! Frog", first, "won.")
    else:
        print("Bad luck. Frog", first, "won.")
    ### END SOLUTION

    print("Click the window to close it.")
    while window.isOpen() and window.checkMouse() is None:
        time.sleep(0.05)
    window.close()


if __name__ == "__main__":
    main()
