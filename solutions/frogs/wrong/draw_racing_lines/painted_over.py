# The grass is drawn last.
# Says: hidden under a rectangle
from graphics import Rectangle


def draw_racing_lines(window, start, end):
    """Draw."""
    for y in [start, end]:
        Line(Point(0, y), Point(window.getWidth(), y)).draw(window)
    grass = Rectangle(Point(0, 0), Point(window.getWidth(), window.getHeight()))
    grass.setFill("green")
    grass.draw(window)
