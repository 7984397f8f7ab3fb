# Counts a sequence that has not been remembered yet.
# Says: game['longest'] to be 0
def new_game(difficulty):
    """Start a game."""
    length = START_LENGTHS[difficulty]
    return {"sequence": make_sequence(length), "rounds": 0, "longest": length, "score": 0}
