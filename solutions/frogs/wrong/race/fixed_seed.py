# The same frog wins every time.
# Says: every move was the same
def race(frog_list, end):
    """Race."""
    random.seed(1)
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
