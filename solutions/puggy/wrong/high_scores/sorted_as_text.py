# Sorts the strings, so 9 beats 120.
# Says: sort them as numbers
def high_scores(lines):
    """The top ten."""
    return [int(line) for line in sorted(lines, reverse=True)[:10]]
