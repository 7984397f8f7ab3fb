# Model-written from the handout and the skeleton alone.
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
    width = window.getWidth()
    start_line = Line(Point(0, start), Point(width, start))
    start_line.draw(window)
    end_line = Line(Point(0, end), Point(width, end))
    end_line.draw(window)


def create_frogs(window: GraphWin) -> list[Frog]:
    """Draw four frogs of four different colours in window, all centred at (0, 0).

    They must be small enough to fit side by side. Return them in a list.
    """
    frog_list = []
    for colour in ["red", "gold", "blue", "purple"]:
        frog = Frog(Point(0, 0), RADIUS)
        frog.setFill(colour)
        frog.draw(window)
        frog_list.append(frog)
    return frog_list


def move_to_starting_line(frog_list: list[Frog], start: int, width: int) -> None:
    """Move the four frogs from (0, 0) to the line at y = start, left to right in list order.

    Each belly must be inside a window that is width wide, and overlap no other. Return nothing.
    """
    gap = width / 5
    for i in range(4):
        frog = frog_list[i]
        frog.move(gap * (i + 1), start - frog.getLeftFoot().getY())


def race(frog_list: list[Frog], end: int) -> None:
    """Race the frogs. In each round, every frog makes its own random move down the window.

    Stop at the end of the first round in which some frog's left foot is past y = end.
    Return nothing.
    """
    finished = False
    while not finished:
        for frog in frog_list:
            frog.move(0, random.randint(0, 10))
            if frog.getLeftFoot().getY() > end:
                finished = True
        time.sleep(0.05)


def winner(frog_list: list[Frog]) -> int:
    """Return the number, 1 to 4 from the left, of the frog that is furthest down.

    In a tie, return the number of any of the leaders.
    """
    best = 0
    for i in range(4):
        if frog_list[i].getCenter().getY() > frog_list[best].getCenter().getY():
            best = i
    return best + 1


def main() -> None:
    """Set up the race, ask which frog will win, run it, and say whether the guess was right."""
    window = GraphWin("Frog Races", WIDTH, HEIGHT)
    window.setBackground("light cyan")
    draw_racing_lines(window, START, END)
    frog_list = create_frogs(window)
    move_to_starting_line(frog_list, START, WIDTH)

    print("Welcome to the Frog Races! The frogs are numbered 1 to 4 from the left.")
    guess = input("Which frog will win? ")
    while guess not in ["1", "2", "3", "4"]:
        print("There is no such frog. Type 1, 2, 3 or 4.")
        guess = input("Which frog will win? ")
    race(frog_list, END)
    number = winner(frog_list)
    if int(guess) == number:
        print("Congratulations! Frog", number, "won.")
    else:
        print("Sorry, frog", number, "won.")

    print("Click the window to close it.")
    while window.isOpen() and window.checkMouse() is None:
        time.sleep(0.05)
    window.close()


if __name__ == "__main__":
    main()
