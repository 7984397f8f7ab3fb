# Only one frog moves in each round.
# Says: every frog to get its move
def race(frog_list, end):
    """Race."""
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        random.choice(frog_list).move(0, random.randint(5, 30))
