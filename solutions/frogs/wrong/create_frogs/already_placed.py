# It does the next step's work.
# Says: the centre of frog 2 to be (0, 0)
def create_frogs(window):
    """Make."""
    frog_list = [Frog(Point(100 * n, 0), RADIUS).draw(window) for n in range(4)]
    for frog, color in zip(frog_list, ["red", "blue", "pink", "gold"]):
        frog.setFill(color)
    return frog_list
