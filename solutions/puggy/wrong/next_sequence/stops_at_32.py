# The limit is out by one.
# Says: to be 31, but it was 32
def next_sequence(sequence):
    """The next sequence."""
    if len(sequence) <= 31:
        return make_sequence(len(sequence) + 1)
    return make_sequence(31)
