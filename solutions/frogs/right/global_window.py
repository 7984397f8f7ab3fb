# A window and an introduction at the top level, a recursive question, and a loop that plays again.
from graphics import GraphWin, Line, Point
from graphics_ext import Frog
import random

random.seed()
WIN = GraphWin("Frogs", 600, 600, autoflush=False)
print("Welcome to the pond!")


def draw_racing_lines(window, start, end):
    """Dashes with small gaps."""
    for y in (start, end):
        for x in range(0, window.getWidth(), 20):
            Line(Point(x, y), Point(x + 17, y)).draw(window)


def create_frogs(window):
    """Clones of one frog."""
    model = Frog(Point(0, 0), 12)
    frogs = []
    for colour in random.sample(["red", "pink", "cyan", "gold", "gray", "white"], 4):
        frogs.append(model.clone())
        frogs[-1].setFill(colour)
        frogs[-1].draw(window)
    return frogs


def move_to_starting_line(frog_list, start, width):
    """Bellies touching, from the left edge, as far back as is allowed."""
    for i in range(4):
        r = frog_list[i].getRadius()
        frog_list[i].move(r + 2 * r * i, 0)
        frog_list[i].move(0, start - 2 * r - frog_list[i].getLeftFoot().getY())


def race(frog_list, end):
    """One round, then the rest of the race."""
    for frog in reversed(frog_list):
        frog.move(0, random.gauss(8, 6))
    if max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        race(frog_list, end)


def winner(frog_list):
    """Sorts a copy."""
    return frog_list.index(sorted(frog_list, key=lambda f: -f.getCenter().getY())[0]) + 1


def ask():
    """Asks until it is a frog."""
    answer = input("Frog? ")
    if answer.isdigit() and int(answer) in range(1, 5):
        return int(answer)
    print("Try again.")
    return ask()


def main():
    """One race."""
    draw_racing_lines(WIN, 60, 560)
    frogs = create_frogs(WIN)
    move_to_starting_line(frogs, 60, WIN.getWidth())
    guess = ask()
    while WIN.checkMouse() is None:
        pass
    race(frogs, 560)
    print("The winner is frog", winner(frogs))
    if guess == winner(frogs):
        print("You deserve congratulation.")
    for frog in frogs:
        frog.undraw()


again = "y"
while again == "y":
    main()
    again = input("Again? ")
WIN.close()
