# Strict comparisons leave a tie with no winner.
# Says: returned nothing
def winner(frog_list):
    """Find."""
    heights = [frog.getCenter().getY() for frog in frog_list]
    for index, height in enumerate(heights):
        if all(height > other for other in heights[:index] + heights[index + 1 :]):
            return index + 1
