# The loops are the wrong way round.
# Says: in rounds
def race(frog_list, end):
    """Race."""
    for frog in frog_list:
        while frog.getLeftFoot().getY() <= end:
            frog.move(0, random.randint(1, 10))
