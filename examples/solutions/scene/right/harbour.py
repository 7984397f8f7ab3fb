from graphics import *

win = GraphWin("Harbour", 360, 220)

# The sky, the moon and the sea
win.setBackground("midnight blue")
Circle(Point(300, 45), 22).draw(win).setFill("light yellow")
Rectangle(Point(0, 150), Point(360, 220)).draw(win).setFill("steel blue")

# Three boats
for x in (60, 160, 260):
    hull = Polygon(Point(x - 35, 160), Point(x + 35, 160), Point(x + 22, 178), Point(x - 22, 178))
    hull.draw(win).setFill("sienna")
    Polygon(Point(x - 5, 158), Point(x - 5, 90), Point(x + 30, 158)).draw(win).setFill("white")

win.getMouse()
