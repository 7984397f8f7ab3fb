# Saves only the ten that the table will show.
# Says: It lacks 3
def save_score(score):
    """Save the score."""
    scores = [int(line) for line in storage.read_scores()] + [score]
    storage.write_scores(sorted(scores, reverse=True)[:10])
