# It returns the index.
# Says: that one's number, from 1 to 4
def winner(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    return heights.index(max(heights))
