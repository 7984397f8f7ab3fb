# Numbers the pugs from 1.
# Says: has 4 in it
def make_sequence(length):
    """Pick the pugs."""
    return [random.randint(1, 4) for _ in range(length)]
