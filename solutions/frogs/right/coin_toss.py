# Every hop is the same size, and the chance is in whether a frog hops. It seldom does.
def race(frog_list, end):
    """Race by the toss of a bent coin."""
    while all(frog.getLeftFoot().getY() < end for frog in frog_list):
        for frog in frog_list:
            if random.randint(1, 6) == 1:
                frog.move(0, 20)
