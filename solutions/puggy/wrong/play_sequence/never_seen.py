# Puts each pug out as soon as it is lit.
# Says: lit for 0.00
def play_sequence(pugs, sequence):
    """Play the sequence."""
    for number in sequence:
        pugs[number].setLit(True)
        pugs[number].setLit(False)
        time.sleep(0.5)
