# Only the last frog decides.
# Says: more moves in later rounds
def race(frog_list, end):
    """Race."""
    finished = False
    while not finished:
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
            finished = frog.getLeftFoot().getY() > end
