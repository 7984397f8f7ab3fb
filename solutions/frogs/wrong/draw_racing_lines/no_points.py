# Tuples in place of Points.
# Says: A position must be a `Point(x, y)`
def draw_racing_lines(window, start, end):
    """Draw."""
    for y in [start, end]:
        Line((0, y), (window.getWidth(), y)).draw(window)
