# It takes y to grow upward.
# Says: the frog with the smallest y
def winner(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    return heights.index(min(heights)) + 1
