# Numbers the pugs from 1.
# Says: the ints 0, 1, 2 and 3
def make_sequence(length):
    """Pick the pugs."""
    return [random.randint(1, 4) for _ in range(length)]
