# Takes an empty guess for a closed window.
# Says: An empty guess is not None
def main() -> None:
    """Resume an unfinished game, or else play a new one. Save it after each guess."""
    display = make_display()
    word = random.choice(list(WORDS))
    session = new_session(word, WORDS[word])
    frosty_round(display, session)

    saved = load_session(SAVE_FILE)
    if saved is not None and "_" in saved["guess_secretWord"] and saved["guess_image"] < LAST_STAGE:
        session = saved
        display["message"].setText("Welcome back! Here is your game.")
        frosty_round(display, session)

    while "_" in session["guess_secretWord"] and session["guess_image"] < LAST_STAGE:
        guess = wait_for_guess(display)
        if not guess:
            return
        frosty_guessing(display, session, guess)
        save_session(session, SAVE_FILE)

    wait_for_close(display)
