# The position is read once, before the loop.
# Says: No line in this loop changes `end` or `lowest`
def race(frog_list, end):
    """Race."""
    lowest = frog_list[0].getLeftFoot().getY()
    while lowest < end:
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
        time.sleep(1)
