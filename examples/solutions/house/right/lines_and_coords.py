# Its own coordinates with y going up, prompts, and a door and a roof made of Lines.
from graphics import *

def main():
    win = GraphWin("My house", 640, 400)
    win.setCoords(0, 0, 10, 10)
    message = Text(Point(5, 0.4), "Click two corners")
    message.draw(win)
    a = win.getMouse()
    a.draw(win)
    b = win.getMouse()
    Rectangle(a, b).draw(win)
    tenth = (b.x - a.x) / 10

    message.setText("Now the door")
    c = win.getMouse()
    Line(Point(c.x - tenth, a.y), Point(c.x - tenth, c.y)).draw(win)
    Line(Point(c.x - tenth, c.y), Point(c.x + tenth, c.y)).draw(win)
    Line(Point(c.x + tenth, c.y), Point(c.x + tenth, a.y)).draw(win)

    message.setText("Now the window")
    d = win.getMouse()
    corner = d.clone()
    corner.move(-tenth / 2, -tenth / 2)
    d.move(tenth / 2, tenth / 2)
    Rectangle(corner, d).draw(win)

    message.setText("Now the roof")
    e = win.getMouse()
    Line(Point(a.x, b.y), e).draw(win)
    Line(b, e).draw(win)
    input("Press Enter to quit")

main()
