# Rounding loses a photo finish.
# Says: 300.25
def winner(frog_list):
    """Find."""
    heights = [int(frog.getCenter().getY()) for frog in frog_list]
    return heights.index(max(heights)) + 1
