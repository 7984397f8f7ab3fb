# The lines suit one window only.
# Says: must cover 80%
def draw_racing_lines(window, start, end):
    """Draw."""
    for y in [start, end]:
        Line(Point(0, y), Point(WIDTH, y)).draw(window)
