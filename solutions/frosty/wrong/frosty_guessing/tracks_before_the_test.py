# Every letter looks like a repeat.
# Says: was in "guess_tracked" before this call
def frosty_guessing(display: dict, session: dict, guess_letter: str) -> None:
    """Play one guess, in either letter case: change session, and end by calling frosty_round."""
    letter = guess_letter.lower()
    if len(letter) != 1 or not letter.isalpha():
        display["message"].setText("A guess is exactly one letter. Try again.")
        return

    if letter not in session["guess_tracked"]:
        session["guess_tracked"] += letter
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
    display["message"].setText(message)
    frosty_round(display, session)
