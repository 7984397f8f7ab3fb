# It returns the index.
# Says: I expected the result to be 3, but it was 2
def winner(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    return heights.index(max(heights))
