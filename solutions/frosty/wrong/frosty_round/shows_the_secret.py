# Shows the secret word in place of the word so far.
# Says: must not show 'toboggan'
def frosty_round(display: dict, session: dict) -> None:
    """Show the session in the display, in place of whatever was shown before."""
    word_so_far = session["guess_secretWord"]
    display["word"].setText(" ".join(session["secretWord"]))
    display["hint"].setText("Hint: " + session["secretWord_hint"])
    display["length"].setText(session["secretWord_len"])
    display["guesses"].setText(session["guess_count"])
    display["wrong"].setText(f"{session['guess_count_wrong']} of {LAST_STAGE}")
    display["right"].setText(len(word_so_far) - word_so_far.count("_"))
    display["letters"].setText(" ".join(session["guess_tracked"].upper()))
    display["started"].setText(session["game_started"])
    display["last_played"].setText(session["game_lastGuess"])
    display["snowman"].setStage(session["guess_image"])
