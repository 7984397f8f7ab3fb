# The earlier frogs get one move too many.
# Says: to be the last
def race(frog_list, end):
    """Race."""
    while True:
        for frog in frog_list:
            if frog.getLeftFoot().getY() > end:
                return
            frog.move(0, random.randint(1, 10))
