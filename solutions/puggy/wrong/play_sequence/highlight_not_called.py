# Names highlight but does not call it.
# Says: is never called
def play_sequence(pugs, sequence):
    """Light up the pugs that sequence names, one at a time and in order."""
    for n in sequence:
        pugs[n].highlight
        time.sleep(.2)
