# It returns the index.
# Says: one too few
def winner(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    return heights.index(max(heights))
