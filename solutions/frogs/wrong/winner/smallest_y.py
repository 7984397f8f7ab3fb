# It takes y to grow upward.
# Says: The largest y is furthest down
def winner(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    return heights.index(min(heights)) + 1
