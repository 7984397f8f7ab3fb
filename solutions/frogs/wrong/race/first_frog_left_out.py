# The loop starts at 1.
# Says: frog 1 never did
def race(frog_list, end):
    """Race."""
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        for number in range(1, 4):
            frog_list[number].move(0, random.randint(1, 10))
