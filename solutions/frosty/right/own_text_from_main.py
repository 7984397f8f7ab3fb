# main adds a Text to the display, and two steps use it.
from graphics import Point, Text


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
    display["snowman"].setStage(session["guess_image"])
    display["lives"].setText(f"{LAST_STAGE - session['guess_image']} lives left")


def frosty_guessing(display: dict, session: dict, guess_letter: str) -> None:
    """Play one guess, in either letter case: change session, and end by calling frosty_round."""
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
    elif letter not in word:
        message = f"There is no {letter.upper()}. It is getting colder..."
        session["guess_count_wrong"] += 1
        session["guess_image"] += 1
    else:
        message = f"Yes, {letter.upper()} is in the word!"
    if session["guess_image"] == LAST_STAGE:
        message = f"Frosty is complete! The word was {word.upper()}."

    session["guess_secretWord"] = revealed
    session["guess_count"] += 1
    session["guess_letter"] = letter
    session["game_lastGuess"] = time_now()
    if letter not in session["guess_tracked"]:
        session["guess_tracked"] += letter
    display["message"].setText(message)
    display["lives"].setTextColor("red" if session["guess_image"] > 5 else "black")
    frosty_round(display, session)


def main() -> None:
    """Resume an unfinished game, or else play a new one. Save it after each guess."""
    display = make_display()
    display["lives"] = Text(Point(700, 325), "").draw(display["window"])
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
        if guess is None:
            return
        frosty_guessing(display, session, guess)
        save_session(session, SAVE_FILE)

    wait_for_close(display)
