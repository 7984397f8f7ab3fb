# Lights them all, and only then puts them out.
# Says: still lit
def play_sequence(pugs, sequence):
    """Play the sequence."""
    for number in sequence:
        pugs[number].setLit(True)
        time.sleep(0.5)
    for pug in pugs:
        pug.setLit(False)
