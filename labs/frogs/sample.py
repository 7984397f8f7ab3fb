"""Shows each thing that a Frog can do. Run it, then change it and run it again."""

import time

from graphics import GraphWin, Point
from graphics_ext import Frog


def main() -> None:
    """Draw a frog, ask it about itself, and make it hop."""
    window = GraphWin("A sample frog", 400, 400)

    frog = Frog(Point(120, 100), 40)  # the centre and radius of its belly
    frog.setFill("gold")  # the colour of its belly
    frog.setOutline("dark green")
    frog.setWidth(2)
    frog.draw(window)

    twin = frog.clone()  # a copy, which is not drawn yet
    twin.setFill("sky blue")
    twin.move(160, 0)
    twin.draw(window)

    print("The belly's radius is", frog.getRadius())
    print("The belly's centre is at", frog.getCenter())
    print("The left foot is at y =", frog.getLeftFoot().getY())

    for _ in range(10):
        frog.move(0, 20)  # 0 pixels to the right and 20 down
        time.sleep(0.1)
    print("Now the left foot is at y =", frog.getLeftFoot().getY())
    twin.undraw()

    print("Click the window to close it.")
    while window.isOpen() and window.checkMouse() is None:
        time.sleep(0.05)
    window.close()


main()
