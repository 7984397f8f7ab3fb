# It tests the centre.
# Says: test the left foot
def race(frog_list, end):
    """Race."""
    while max(frog.getCenter().getY() for frog in frog_list) <= end:
        for frog in frog_list:
            frog.move(0, random.randint(1, 40))
