# A set loses equal scores.
# Says: It lacks 45
def high_scores(lines):
    """The top ten."""
    return sorted({int(line) for line in lines}, reverse=True)[:10]
