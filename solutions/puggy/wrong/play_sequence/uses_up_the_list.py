# Pops the sequence, so nothing is left to compare the answer with.
# Says: `sequence` to stay as it was
def play_sequence(pugs, sequence):
    """Play the sequence."""
    while sequence:
        pugs[sequence.pop(0)].highlight()
        time.sleep(0.2)
