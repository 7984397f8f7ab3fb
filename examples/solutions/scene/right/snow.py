import random
import graphics

def snowfall():
    win = graphics.GraphWin("Snow", 300, 300)
    win.setCoords(0, 0, 1, 1)
    win.setBackground("gray40")
    # a fir tree
    P = graphics.Point
    graphics.Line(P(0.5, 0), P(0.5, 0.2)).draw(win).setWidth(12)
    graphics.Polygon(P(0.3, 0.2), P(0.7, 0.2), P(0.5, 0.8)).draw(win).setFill("dark green")
    # flakes, until a click
    while not win.checkMouse():
        graphics.Circle(P(random.random(), random.random()), 0.01).draw(win).setFill("white")
        graphics.update(10)

snowfall()
