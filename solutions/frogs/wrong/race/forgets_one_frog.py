# The fourth frog is never tested.
# Says: Frog 4's left foot passed
def race(frog_list, end):
    """Race."""
    while max(frog_list[n].getLeftFoot().getY() for n in range(3)) <= end:
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
