# Writes only the new score.
# Says: Read the earlier scores
def save_score(score):
    """Save the score."""
    storage.write_scores([score])
