# The list is never returned.
# Says: returned nothing
def create_frogs(window):
    """Make."""
    for color in ["red", "blue", "pink", "gold"]:
        Frog(Point(0, 0), RADIUS).draw(window).setFill(color)
