# A napping frog is not moved at all, and a slip is a second move.
def race(frog_list, end):
    """Race with naps and slips."""
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        for frog in frog_list:
            if random.random() < 0.4:
                continue
            frog.move(0, random.randint(1, 15))
            if random.random() < 0.3:
                frog.move(0, -random.randint(1, 12))
