# The heights of earlier calls are still in the list.
# Says: `heights` is set up once
heights = []


def winner(frog_list):
    """Find."""
    for frog in frog_list:
        heights.append(frog.getCenter().getY())
    return heights.index(max(heights)) + 1
