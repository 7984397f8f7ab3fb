# steps: click 40 30; click 150 170; click 10 190; click 5 5
from graphics import *


def main():
    win = GraphWin("Triangle", 320, 240)
    win.setCoords(0.0, 0.0, 10.0, 10.0)
    message = Text(Point(5, 0.5), "Click three times")
    message.draw(win)
    corners = [win.getMouse().draw(win) for _ in range(3)]
    shape = Polygon(corners)
    shape.setFill("Light Blue")
    shape.setOutline("green3")
    shape.draw(win)
    message.setText(round(corners[0].x, 2))
    print(corners, len(win.items), shape.config, win)
    time.sleep(0.5)
    win.getMouse()
    win.close()


main()
