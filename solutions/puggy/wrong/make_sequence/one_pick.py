# Picks once, and repeats that pug.
# Says: inside the loop
def make_sequence(length):
    """Pick the pugs."""
    return [random.randint(0, 3)] * length
