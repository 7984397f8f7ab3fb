# Naps do not hide a return in mid-round.
# Says: its move in the last round
def race(frog_list, end):
    """Race."""
    while True:
        for frog in frog_list:
            if random.random() < 0.7:
                frog.move(0, random.randint(1, 20))
            if frog.getLeftFoot().getY() > end:
                return
