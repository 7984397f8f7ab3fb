# It goes on until every frog has finished.
# Says: until all four frogs had passed
def race(frog_list, end):
    """Race."""
    while min(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
