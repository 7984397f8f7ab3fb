# x and y are swapped.
# Says: a Point takes x first
def draw_racing_lines(window, start, end):
    """Draw."""
    for x in [start, end]:
        Line(Point(x, 0), Point(x, window.getHeight())).draw(window)
