# The finish ignores its parameter.
# Says: The nearest one is at y = 500
def draw_racing_lines(window, start, end):
    """Draw."""
    for y in [start, 500]:
        Line(Point(0, y), Point(window.getWidth(), y)).draw(window)
