# The same frog is added four times.
# Says: the same frog
def create_frogs(window):
    """Make."""
    return [Frog(Point(0, 0), RADIUS).draw(window)] * 4
