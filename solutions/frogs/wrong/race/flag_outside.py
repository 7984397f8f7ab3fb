# The flag is still set when race is called again.
# Says: `finished` is set up once
finished = False


def race(frog_list, end):
    """Race."""
    global finished
    while not finished:
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
            if frog.getLeftFoot().getY() > end:
                finished = True
