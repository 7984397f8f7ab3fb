# Each frog is undrawn, moved and drawn again.
def race(frog_list, end):
    """Race the long way round."""
    while max(frog.getLeftFoot().getY() for frog in frog_list) < end:
        for frog in frog_list:
            window = frog.canvas
            frog.undraw()
            frog.move(0, random.randint(5, 30))
            frog.draw(window)
