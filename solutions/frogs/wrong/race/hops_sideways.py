# dx and dy are swapped.
# Says: to y = 230, 230, 230, 230
def race(frog_list, end):
    """Race."""
    for _ in range(100):
        for frog in frog_list:
            frog.move(random.randint(1, 10), 0)
