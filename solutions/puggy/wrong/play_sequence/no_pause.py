# With no pause, a repeated pug looks like one long flash.
# Says: sees it only once
def play_sequence(pugs, sequence):
    """Play the sequence."""
    for number in sequence:
        pugs[number].highlight()
