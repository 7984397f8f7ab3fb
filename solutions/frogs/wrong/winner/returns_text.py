# It returns a string.
# Says: That is a string
def winner(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    return str(heights.index(max(heights)) + 1)
