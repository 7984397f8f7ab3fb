# The second line is made and forgotten.
# Says: `finish` was made but never drawn
def draw_racing_lines(window, start, end):
    """Draw."""
    Line(Point(0, start), Point(window.getWidth(), start)).draw(window)
    finish = Line(Point(0, end), Point(window.getWidth(), end))
