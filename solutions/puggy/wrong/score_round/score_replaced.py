# Replaces the score in place of adding to it.
# Says: game['score'] to be 18
def score_round(game):
    """Count a right answer."""
    game["rounds"] += 1
    game["longest"] = len(game["sequence"])
    game["score"] = len(game["sequence"])
