# getY is missing.
# Says: to get a number from a Point
def race(frog_list, end):
    """Race."""
    while frog_list[0].getLeftFoot() < end:
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
