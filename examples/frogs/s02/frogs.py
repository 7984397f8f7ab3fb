# Frog races, written without the skeleton
from graphics import *
from graphics_ext import Frog
from random import randrange


def draw_racing_lines(win, y1, y2):
    # a thin rectangle for each line
    for y, colour in [(y1, "white"), (y2, "yellow")]:
        bar = Rectangle(Point(0, y - 3), Point(win.getWidth(), y + 3))
        bar.setFill(colour)
        bar.draw(win)


def one_frog(win, colour):
    # make a frog in the corner
    f = Frog(Point(0, 0), 24)
    f.setFill(colour)
    f.draw(win)
    return f


def create_frogs(win):
    # all four frogs
    return [one_frog(win, c) for c in ["red", "orange", "white", "purple"]]


def move_to_starting_line(frogs, y, w):
    # spread them out
    for n, f in enumerate(frogs, 1):
        f.move(n * w / 5, y - f.getRadius())


def race(frogs, finish):
    # hop until one is over the line
    while all(f.getLeftFoot().getY() <= finish for f in frogs):
        for f in frogs:
            f.move(0, randrange(25))
        update(20)


def winner(frogs):
    # the lowest frog wins
    return frogs.index(max(frogs, key=lambda f: f.getCenter().getY())) + 1


def main():
    # play once
    win = GraphWin("Pond Grand Prix", 600, 520)
    win.setBackground("steel blue")
    draw_racing_lines(win, 90, 460)
    frogs = create_frogs(win)
    move_to_starting_line(frogs, 90, 600)
    print("Welcome to the Pond Grand Prix!")
    while True:
        guess = input("Your frog? ")
        if guess in ("1", "2", "3", "4"):
            break
        print("Please type 1, 2, 3 or 4.")
    race(frogs, 460)
    if winner(frogs) == int(guess):
        print("CONGRATULATIONS!")
    else:
        print("Not this time.")
    win.getMouse()
    win.close()


main()
