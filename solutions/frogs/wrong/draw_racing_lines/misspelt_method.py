# A capital letter is missing.
# Says: Did you mean `getWidth`?
def draw_racing_lines(window, start, end):
    """Draw."""
    for y in [start, end]:
        Line(Point(0, y), Point(window.getwidth(), y)).draw(window)
