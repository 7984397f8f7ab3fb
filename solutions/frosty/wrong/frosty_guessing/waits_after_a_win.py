# Waits for the Close button, so main cannot save the win.
# Says: waited for the player
def frosty_guessing(display: dict, session: dict, guess_letter: str) -> None:
    """Play one guess, in either letter case: change session, and end by calling frosty_round."""
    letter = guess_letter.lower()
    if len(letter) != 1 or not letter.isalpha():
        display["message"].setText("Please type one letter.")
        return
    word = session["secretWord"]
    if letter in session["guess_tracked"]:
        session["guess_count_wrong"] += 1
        session["guess_image"] += 1
        display["message"].setText("You already guessed that.")
    elif letter not in word:
        session["guess_count_wrong"] += 1
        session["guess_image"] += 1
        display["message"].setText("Not in the word.")
    else:
        session["guess_secretWord"] = reveal_letter(word, session["guess_secretWord"], letter)
        if session["guess_secretWord"] == word:
            display["message"].setText("Congratulations!")
            show_prize(display)
            wait_for_close(display)
        else:
            display["message"].setText("Good guess!")
    session["guess_count"] += 1
    session["guess_letter"] = letter
    session["game_lastGuess"] = time_now()
    if letter not in session["guess_tracked"]:
        session["guess_tracked"] += letter
    if session["guess_image"] == LAST_STAGE:
        display["message"].setText("You lost. The word was " + word)
    frosty_round(display, session)
