# A set loses equal scores.
# Says: Equal scores are there only once
def high_scores(lines):
    """The top ten."""
    return sorted({int(line) for line in lines}, reverse=True)[:10]
