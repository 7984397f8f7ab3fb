# Deals from a pack with eight of each pug.
# Says: use pugs up
def make_sequence(length):
    """Return a list of length pug numbers, each chosen at random from 0, 1, 2 and 3."""
    s=[0,1,2,3]*8
    random.shuffle(s)
    return s[:length]
