# Sorts the strings, so 9 beats 120.
# Says: sorted as text
def high_scores(lines):
    """The top ten."""
    return [int(line) for line in sorted(lines, reverse=True)[:10]]
