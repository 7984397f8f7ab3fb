# Tk has no such colour.
# Says: There is no colour called "gren"
def create_frogs(window):
    """Make."""
    frog_list = [Frog(Point(0, 0), RADIUS) for _ in range(4)]
    for frog, color in zip(frog_list, ["gren", "red", "blue", "pink"]):
        frog.setFill(color)
        frog.draw(window)
    return frog_list
