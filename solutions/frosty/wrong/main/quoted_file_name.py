# Saves in a file called SAVE_FILE.
# Says: was saved in 'SAVE_FILE'
def main() -> None:
    """Resume an unfinished game, or else play a new one. Save it after each guess."""
    display = make_display()
    word = random.choice(list(WORDS))
    session = new_session(word, WORDS[word])
    frosty_round(display, session)

    saved = load_session(SAVE_FILE)
    if saved is not None and "_" in saved["guess_secretWord"] and saved["guess_image"] < LAST_STAGE:
        session = saved
        frosty_round(display, session)
    while "_" in session["guess_secretWord"] and session["guess_image"] < LAST_STAGE:
        guess = wait_for_guess(display)
        if guess is None:
            return
        frosty_guessing(display, session, guess)
        save_session(session, "SAVE_FILE")

    wait_for_close(display)
