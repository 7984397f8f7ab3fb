# It prints its answer.
# Says: Prints in place of returning
def winner(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    print(heights.index(max(heights)) + 1)
