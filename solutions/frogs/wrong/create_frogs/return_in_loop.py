# The return is indented too far.
# Says: to be 4, but it was 1
def create_frogs(window):
    """Make."""
    frog_list = []
    for color in ["red", "blue", "pink", "gold"]:
        frog_list.append(Frog(Point(0, 0), RADIUS).draw(window))
        frog_list[-1].setFill(color)
        return frog_list
