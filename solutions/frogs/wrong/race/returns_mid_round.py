# The later frogs lose their last move.
# Says: its move in the last round
def race(frog_list, end):
    """Race."""
    while True:
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
            if frog.getLeftFoot().getY() > end:
                return
