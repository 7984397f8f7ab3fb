# Writes the result of append.
# Says: needs a list of scores, not None
def save_score(score):
    """Save the score."""
    storage.write_scores(storage.read_scores().append(score))
