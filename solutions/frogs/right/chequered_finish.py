# Grass first, then a chequered finish of black squares only.
from graphics import Rectangle


def draw_racing_lines(window, start, end):
    """Draw the track."""
    grass = Rectangle(Point(0, 0), Point(window.getWidth(), window.getHeight()))
    grass.setFill("pale green")
    grass.draw(window)
    for x in range(window.getWidth()):
        window.plot(x, start, "white")
    for column, x in enumerate(range(0, window.getWidth(), 10)):
        top = end + 10 * (column % 2)
        square = Rectangle(Point(x, top), Point(x + 10, top + 10))
        square.setFill("black")
        square.draw(window)
