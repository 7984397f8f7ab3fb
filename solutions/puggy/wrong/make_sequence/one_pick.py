# Picks once, and repeats that pug.
# Says: one pug over and over
def make_sequence(length):
    """Pick the pugs."""
    return [random.randint(0, 3)] * length
