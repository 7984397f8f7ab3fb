# It looks before the round and stops after it.
# Says: I expected that round to be the last
def race(frog_list, end):
    """Race."""
    finished = False
    while not finished:
        finished = max(frog.getLeftFoot().getY() for frog in frog_list) > end
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
