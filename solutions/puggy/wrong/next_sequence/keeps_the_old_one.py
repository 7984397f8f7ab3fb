# Grows the old sequence, which is classic mode.
# Says: come from `make_sequence`
def next_sequence(sequence):
    """The next sequence."""
    return (sequence + make_sequence(1))[:31]
