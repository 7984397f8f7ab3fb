# Writes the result of append.
# Says: `append` does its work and returns None
def save_score(score):
    """Save the score."""
    storage.write_scores(storage.read_scores().append(score))
