# It returns the index.
# Says: the frogs count from 1
def winner(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    return heights.index(max(heights))
