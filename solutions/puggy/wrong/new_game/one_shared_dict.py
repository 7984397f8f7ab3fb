# Every game uses one dict, so the last score carries over.
# Says: the dict of the last game
GAME = {"sequence": [], "rounds": 0, "longest": 0, "score": 0}


def new_game(difficulty):
    """Start a game."""
    GAME["sequence"] = make_sequence(START_LENGTHS[difficulty])
    return GAME
