# Treats the snowman as a Text.
# Says: setStage
def frosty_round(display: dict, session: dict) -> None:
    """Show the session in the display, in place of whatever was shown before."""
    so_far = session["guess_secretWord"]
    right = len(so_far) - so_far.count("_")
    display["word"].setText(" ".join(so_far))
    display["hint"].setText(session["secretWord_hint"])
    display["length"].setText(str(session["secretWord_len"]))
    display["guesses"].setText(str(session["guess_count"]))
    display["wrong"].setText(str(session["guess_count_wrong"]))
    display["right"].setText(str(right))
    display["letters"].setText(session["guess_tracked"])
    display["started"].setText(session["game_started"])
    display["last_played"].setText(session["game_lastGuess"])
    display["snowman"].setText(session["guess_image"])
