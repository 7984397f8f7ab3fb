# Deals from a pack that grows with the length.
# Says: use pugs up
def make_sequence(length):
    """Return a list of length pug numbers, each chosen at random from 0, 1, 2 and 3."""
    return random.sample([0,1,2,3]*length,length)
