# Two names for one colour.
# Says: frogs 1 and 4 have the same one
def create_frogs(window):
    """Make."""
    frog_list = [Frog(Point(0, 0), RADIUS).draw(window) for _ in range(4)]
    for frog, color in zip(frog_list, ["red", "blue", "pink", "#ff0000"]):
        frog.setFill(color)
    return frog_list
