# The frogs are never drawn.
# Says: not drawn
def create_frogs(window):
    """Make."""
    frog_list = [Frog(Point(0, 0), RADIUS) for _ in range(4)]
    for frog, color in zip(frog_list, ["red", "blue", "pink", "gold"]):
        frog.setFill(color)
    return frog_list
