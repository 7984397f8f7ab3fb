# All four glide together, in five small moves a round.
def race(frog_list, end):
    """Race smoothly."""
    while max(frog.getLeftFoot().getY() for frog in frog_list) <= end:
        hops = [random.randint(0, 40) for frog in frog_list]
        for part in range(5):
            for frog, hop in zip(frog_list, hops):
                frog.move(0, hop / 5)
            time.sleep(0.02)
