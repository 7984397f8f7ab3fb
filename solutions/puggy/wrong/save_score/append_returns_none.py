# Writes the result of append.
# Says: `append` changes its list and returns nothing
def save_score(score):
    """Save the score."""
    storage.write_scores(storage.read_scores().append(score))
