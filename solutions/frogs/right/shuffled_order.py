# The frogs take their turns in a new order each round.
def race(frog_list, end):
    """Race in a shuffled order."""
    done = False
    while not done:
        for frog in random.sample(frog_list, 4):
            frog.move(0, random.uniform(0, 12))
            done = done or frog.getLeftFoot().getY() > end
