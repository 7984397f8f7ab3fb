# Takes the first ten, and only then sorts.
# Says: It lacks 78, 19
def high_scores(lines):
    """The top ten."""
    return sorted([int(line) for line in lines[:10]], reverse=True)
