# Says: I expected a rectangle, filled #ffff00 (yellow)
from button import Button
from door import Door
from graphics import *

def main():
    window = GraphWin("Doors", 300, 200)
    door = Door(window, Point(40, 30), Point(130, 180))
    push = Button(window, Point(180, 50), Point(260, 90), "Push")
    leave = Button(window, Point(180, 120), Point(260, 160), "Quit")
    while not leave.clicked(window.getMouse()):
        if push.clicked(window.getMouse()):
            door.toggle()
    window.close()

main()
