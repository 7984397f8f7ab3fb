# Every move is one pixel, and the frogs move together until each has used its hop.
def race(frog_list, end):
    """Race a pixel at a time."""
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        hops = [random.randint(1, 12) for frog in frog_list]
        for pixel in range(max(hops)):
            for frog, hop in zip(frog_list, hops):
                if pixel < hop:
                    frog.move(0, 1)
