# Treats the numbers as 1 to 4.
# Says: position in `pugs`, from 0
def play_sequence(pugs, sequence):
    """Play the sequence."""
    for number in sequence:
        pugs[number - 1].highlight()
        time.sleep(0.2)
