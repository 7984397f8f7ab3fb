# Says: a solid block
def draw_racing_lines(window, start, end):
    # `range` is taken to give just its two ends.
    for y in range(start, end):
        Line(Point(0, y), Point(window.getWidth(), y)).draw(window)
