# main loops on a global that frosty_guessing sets.
game_over = False


def frosty_guessing(display: dict, session: dict, guess_letter: str) -> None:
    """Play one guess, in either letter case: change session, and end by calling frosty_round."""
    global game_over
    letter = guess_letter.lower()
    if len(letter) != 1 or not letter.isalpha():
        display["message"].setText("A guess is exactly one letter. Try again.")
        return

    word = session["secretWord"]
    revealed = reveal_letter(word, session["guess_secretWord"], letter)
    if letter in session["guess_tracked"]:
        message = f"You have already tried {letter.upper()}. Brrr!"
        session["guess_count_wrong"] += 1
        session["guess_image"] += 1
    elif revealed == word:
        message = "Congratulations! You found the word."
        show_prize(display)
        game_over = True
    elif letter not in word:
        message = f"There is no {letter.upper()}. It is getting colder..."
        session["guess_count_wrong"] += 1
        session["guess_image"] += 1
    else:
        message = f"Yes, {letter.upper()} is in the word!"
    if session["guess_image"] == LAST_STAGE:
        message = f"Frosty is complete! The word was {word.upper()}."
        game_over = True

    session["guess_secretWord"] = revealed
    session["guess_count"] += 1
    session["guess_letter"] = letter
    session["game_lastGuess"] = time_now()
    if letter not in session["guess_tracked"]:
        session["guess_tracked"] += letter
    display["message"].setText(message)
    frosty_round(display, session)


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

    while not game_over:
        guess = wait_for_guess(display)
        if guess is None:
            return
        frosty_guessing(display, session, guess)
        save_session(session, SAVE_FILE)

    wait_for_close(display)
