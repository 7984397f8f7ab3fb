# Pugs 1 and 2 come more often, which the handout allows.
def make_sequence(length):
    """Return a list of length pug numbers, each chosen at random from 0, 1, 2 and 3."""
    return [round(random.random()*3) for i in range(length)]
