# Very small moves, and a seed from the clock.
def race(frog_list, end):
    """Race slowly."""
    random.seed(int(time.time()))
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        for frog in frog_list:
            frog.move(0, random.randint(0, 1))
        time.sleep(0.5)
