# A race is over in two or three rounds.
def race(frog_list, end):
    """Race in huge hops."""
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        for frog in frog_list:
            frog.move(0, random.randint(80, 120))
