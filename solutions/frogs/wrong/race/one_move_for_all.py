# One random number serves the whole round.
# Says: its own random move
def race(frog_list, end):
    """Race."""
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        hop = random.randint(1, 10)
        for frog in frog_list:
            frog.move(0, hop)
