# Gives a resumed game eight lives too.
# Says: a game may be resumed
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

    lives = 8
    while "_" in session["guess_secretWord"] and lives > 0:
        guess = wait_for_guess(display)
        if guess is None:
            return
        wrong = session["guess_count_wrong"]
        frosty_guessing(display, session, guess)
        if session["guess_count_wrong"] > wrong:
            lives -= 1
        save_session(session, SAVE_FILE)

    wait_for_close(display)
