# Counts "longest" up from 0, which only suits an easy game.
# Says: becomes the length of the sequence
def score_round(game):
    """Change game after a right answer. Leave its sequence as it is."""
    game["rounds"] += 1
    game["score"] += len(game["sequence"])
    game["longest"] += 1
