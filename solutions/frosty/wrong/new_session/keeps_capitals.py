# The word is not put in lower case.
# Says: to be 'antarctica', but it was 'Antarctica'
def new_session(word: str, hint: str) -> dict:
    """Return the session of a new game: a dict with the twelve keys in the handout's table."""
    return {
        "secretWord": word,
        "secretWord_hint": hint,
        "secretWord_array": list(word),
        "secretWord_len": len(word),
        "guess_secretWord": "_" * len(word),
        "guess_count": 0,
        "guess_count_wrong": 0,
        "guess_tracked": "",
        "guess_image": 0,
        "guess_letter": "",
        "game_started": time_now(),
        "game_lastGuess": "",
    }
