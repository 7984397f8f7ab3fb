# Each hop goes out sideways and back, and the winner changes colour and dances.
def race(frog_list, end):
    """Race with a flourish."""
    finishers = []
    while not finishers:
        for frog in frog_list:
            hop = random.randint(2, 18)
            frog.move(4, hop + 6)
            frog.move(-4, -6)
        finishers = [frog for frog in frog_list if int(frog.getLeftFoot().getY()) > end]
    finishers[0].setFill("white")
    for dy in [-10, 10, -10, 10]:
        finishers[0].move(0, dy)
