# Says: `'blue'` is used already
def create_frogs(window):
    # One colour is in the list twice.
    frog_list = []
    for colour in ["red", "blue", "blue", "pink"]:
        frog = Frog(Point(0, 0), RADIUS)
        frog.setFill(colour)
        frog.draw(window)
        frog_list.append(frog)
    return frog_list
