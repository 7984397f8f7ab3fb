from graphics import *
from graphics_ext import Button, Frog

win = GraphWin("Pond", 400, 300)
frogs = [Frog(Point(60 * lane, 50), 20).draw(win) for lane in (1, 2, 3)]
button = Button(Point(200, 250), 80, 30, "Go").draw(win)
for turn in range(20):
    frogs[turn % 3].move(0.1 * turn, 7)
frogs[0].setFill("orange")
frogs[0].move(3, 3)
frogs[1].undraw()
button.setLabel("Stop")
win.setCoords(0, 0, 500, 400)
frogs[2].move(5, 5)
