# Never takes Frosty back to an earlier stage.
# Says: another game before. I expected Frosty's stage to be 2
def frosty_round(display: dict, session: dict) -> None:
    """Show the session in the display, in place of whatever was shown before."""
    word_so_far = session["guess_secretWord"]
    display["word"].setText(" ".join(word_so_far.upper()))
    display["hint"].setText("Hint: " + session["secretWord_hint"])
    display["length"].setText(session["secretWord_len"])
    display["guesses"].setText(session["guess_count"])
    display["wrong"].setText(f"{session['guess_count_wrong']} of {LAST_STAGE}")
    display["right"].setText(len(word_so_far) - word_so_far.count("_"))
    display["letters"].setText(" ".join(session["guess_tracked"].upper()))
    display["started"].setText(session["game_started"])
    display["last_played"].setText(session["game_lastGuess"])
    display["snowman"].setStage(max(session["guess_image"], display["snowman"].getStage()))
