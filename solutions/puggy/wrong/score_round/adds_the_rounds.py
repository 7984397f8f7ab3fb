# Adds the number of rounds to the score.
# Says: a point for each pug
def score_round(game):
    """Change game after a right answer. Leave its sequence as it is."""
    game["rounds"] += 1
    game["score"] += game["rounds"]
    game["longest"] = len(game["sequence"])
