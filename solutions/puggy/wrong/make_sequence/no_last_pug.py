# randrange leaves out its end.
# Says: pug 3 was in none
def make_sequence(length):
    """Pick the pugs."""
    return [random.randrange(0, 3) for _ in range(length)]
