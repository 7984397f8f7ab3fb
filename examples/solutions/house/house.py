"""Draw a house from five clicks."""

from graphics import *

### BEGIN SOLUTION
win = GraphWin("House", 400, 300)
win.setBackground("white")

lower_left = win.getMouse()
upper_right = win.getMouse()
Rectangle(lower_left, upper_right).draw(win).setFill("wheat")

door_width = (upper_right.getX() - lower_left.getX()) / 5
door_top = win.getMouse()
Rectangle(
    Point(door_top.getX() - door_width / 2, door_top.getY()),
    Point(door_top.getX() + door_width / 2, lower_left.getY()),
).draw(win).setFill("brown")

center = win.getMouse()
reach = door_width / 4
Rectangle(
    Point(center.getX() - reach, center.getY() - reach),
    Point(center.getX() + reach, center.getY() + reach),
).draw(win).setFill("sky blue")

peak = win.getMouse()
upper_left = Point(lower_left.getX(), upper_right.getY())
Polygon(upper_left, peak, upper_right).draw(win).setFill("dark red")

win.getMouse()
win.close()
### END SOLUTION
