# The frogs are only just there.
RADIUS = 1


def create_frogs(window):
    """Make four tiny frogs."""
    frog_list = [Frog(Point(0, 0), RADIUS).draw(window) for _ in range(4)]
    for frog, color in zip(frog_list, ["red", "blue", "pink", "gold"]):
        frog.setFill(color)
    return frog_list
