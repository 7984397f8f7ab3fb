# Pops the sequence, so nothing is left to compare the answer with.
# Says: play_sequence(pugs, [2, 0, 3, 1, 0])
def play_sequence(pugs, sequence):
    """Play the sequence."""
    while sequence:
        pugs[sequence.pop(0)].highlight()
        time.sleep(0.2)
