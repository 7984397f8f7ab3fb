# The list is made once, so a second call adds to it.
# Says: `FROGS` is set up once
FROGS = []


def create_frogs(window):
    """Make."""
    for color in ["red", "blue", "pink", "gold"]:
        FROGS.append(Frog(Point(0, 0), RADIUS).draw(window))
        FROGS[-1].setFill(color)
    return FROGS
