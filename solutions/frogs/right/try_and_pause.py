# main() inside try and followed by input(), a constant built in stages, and pauses for Enter.
import graphics as g
import graphics_ext
import random, sys

COLOURS = ["red", "blue"]
COLOURS.append("yellow")
COLOURS += ["purple"]


def draw_racing_lines(window, start, end):
    """Bars, with labels and lanes."""
    w = window.getWidth()
    for y, word in ((start, "START"), (end, "FINISH")):
        bar = g.Rectangle(g.Point(w * 0.1, y), g.Point(w * 0.9, y + 20))
        bar.setFill("white")
        bar.draw(window)
        g.Text(g.Point(w / 2, y + 10), word).draw(window)
    for i in range(1, 4):
        g.Line(g.Point(w * i / 4, start), g.Point(w * i / 4, end)).draw(window)


def create_frogs(window):
    """Sized from the window."""
    frogs = [graphics_ext.Frog(g.Point(0, 0), window.getWidth() / 23) for _ in COLOURS]
    for frog, colour in zip(frogs, COLOURS):
        frog.setFill(colour)
        frog.draw(window)
    return frogs


def move_to_starting_line(frog_list, start, width):
    """Centres on the line."""
    for i, frog in enumerate(frog_list):
        frog.move(width * (2 * i + 1) // 8, start)


def race(frog_list, end):
    """Uses any()."""
    while not any(frog.getLeftFoot().getY() >= end for frog in frog_list):
        for frog in frog_list:
            frog.move(0, random.choice([0, 10]))
        g.update(30)


def winner(frog_list):
    """The last of the leaders."""
    return max((frog.getLeftFoot().getY(), n) for n, frog in enumerate(frog_list, 1))[1]


def main():
    """Pauses before and after the question."""
    window = g.GraphWin("Race", 640, 480)
    frogs = create_frogs(window)
    draw_racing_lines(window, 80, 440)
    move_to_starting_line(frog_list=frogs, width=640, start=80)
    print("Four frogs, one pond.")
    input("Press Enter to see the odds.")
    while True:
        try:
            guess = int(input("Your frog: "))
            if 1 <= guess <= 4:
                break
            print("Out of range.")
        except:
            print("Not a number.")
    input("Press Enter to start.")
    race(frogs, end=440)
    input("Press Enter for the result.")
    print("Congratulations!" if winner(frogs) == guess else "Sorry.")
    sys.exit()


try:
    main()
except g.GraphicsError:
    pass
input("Press Enter to quit.")
