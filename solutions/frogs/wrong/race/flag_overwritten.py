# Only the last frog decides.
# Says: until frog 4 had passed the line
def race(frog_list, end):
    """Race."""
    finished = False
    while not finished:
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
            finished = frog.getLeftFoot().getY() > end
