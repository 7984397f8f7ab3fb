# It opens a window of its own.
# Says: different window
def draw_racing_lines(window, start, end):
    """Draw."""
    window = GraphWin("Race", 700, 500)
    for y in [start, end]:
        Line(Point(0, y), Point(window.getWidth(), y)).draw(window)
