# Says: I expected a square
from graphics import *

win = GraphWin("House", 400, 400)
a = win.getMouse()
b = win.getMouse()
Rectangle(a, b).draw(win)
width = b.x - a.x
c = win.getMouse()
Rectangle(Point(c.x - width / 10, c.y), Point(c.x + width / 10, a.y)).draw(win)
d = win.getMouse()
half = 10
Rectangle(Point(d.x - half, d.y - half), Point(d.x + half, d.y + half)).draw(win)
e = win.getMouse()
Polygon(Point(a.x, b.y), e, b).draw(win)
win.getMouse()
