# Nearly every move is the same, and a bonus hop may follow the round.
def race(frog_list, end):
    """Race with rare surprises."""
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        for frog in frog_list:
            frog.move(0, 0 if random.random() < 0.05 else 6)
        if random.random() < 0.1:
            random.choice(frog_list).move(0, 10)
