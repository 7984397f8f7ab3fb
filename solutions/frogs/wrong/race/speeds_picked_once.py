# The random numbers are drawn before the race.
# Says: a new random move each round
def race(frog_list, end):
    """Race."""
    speeds = [random.randint(3, 10) for frog in frog_list]
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        for frog, speed in zip(frog_list, speeds):
            frog.move(0, speed)
