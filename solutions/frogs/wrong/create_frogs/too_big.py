# Four of these do not fit.
# Says: the width of four bellies
def create_frogs(window):
    """Make."""
    frog_list = [Frog(Point(0, 0), 100).draw(window) for n in range(4)]
    for frog, color in zip(frog_list, ["red", "blue", "pink", "gold"]):
        frog.setFill(color)
    return frog_list
