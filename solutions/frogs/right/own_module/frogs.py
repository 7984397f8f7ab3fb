# Imports a module of its own, with one whole step in it, and defines a helper after main().
from __future__ import annotations

import random

from graphics import GraphWin, Point
from pond import Racer, stripe, winner


def draw_racing_lines(window: GraphWin, start: Pixels, end: Pixels) -> None:
    """Two stripes."""
    stripe(window, start)
    stripe(window, end)


def create_frogs(window):
    """Four sizes."""
    frogs = [Racer(Point(0, 0), 20 + 2 * n).draw(window) for n in range(4)]
    for n, frog in enumerate(frogs):
        frog.setFill(f"#{60 * n:02x}c040")
    return frogs


def move_to_starting_line(frog_list, start, width):
    """Walks them there."""
    for _ in range(10):
        for n, frog in enumerate(frog_list, 1):
            frog.move(width * n / 50, (start - frog.getRadius()) / 10)


def race(frog_list, end):
    """With its own generator."""
    dice = random.Random()
    while True:
        for frog, hop in zip(frog_list, [dice.randint(1, 6) for _ in frog_list]):
            frog.move(0, hop)
        for frog in frog_list:
            if frog.getLeftFoot().getY() > end:
                return


def main():
    """Starts on a click and ends in mainloop."""
    window = GraphWin("Pond", 800, 500)
    draw_racing_lines(window, 90, 450)
    frogs = create_frogs(window)
    move_to_starting_line(frogs, 90, 700)
    window.getMouse()
    guess = input("Welcome to the pond.\nWhich frog? ")
    while guess not in {"1", "2", "3", "4"}:
        print(f"{guess!r} is no frog.")
        guess = input("Which frog? ")
    window.getKey()
    race(frogs, 450)
    print(["Unlucky.", "Congrats!"][winner(frogs) == int(guess)])
    window.mainloop()


if __name__ == "__main__":
    main()


def unused():
    """Defined after the start."""
