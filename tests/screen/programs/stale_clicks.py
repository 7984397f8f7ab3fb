# steps: click 70 80; key Escape; click 9 9
from graphics import *

win = GraphWin()
win.setMouseHandler(lambda point: print("handler", point))
user("click", 1, 1)
print(win.getMouse(), win.getKey(), win.getMouse())
win.getMouse()
