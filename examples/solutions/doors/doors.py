"""Open and shut a door with a button."""

from button import Button
from door import Door
from graphics import *


def main():
    ### BEGIN SOLUTION
    window = GraphWin("Doors", 300, 200)
    door = Door(window, Point(40, 30), Point(130, 180))
    push = Button(window, Point(180, 50), Point(260, 90), "Push")
    leave = Button(window, Point(180, 120), Point(260, 160), "Quit")
    click = window.getMouse()
    while not leave.clicked(click):
        if push.clicked(click):
            door.toggle()
        click = window.getMouse()
    window.close()
    ### END SOLUTION


main()
