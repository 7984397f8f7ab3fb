"""Frosty: find the secret word before the snowman is built."""

import json
import os
import random

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now

# Put your own words here: seven or more letters, and a hint that names the category.
WORDS = {
    "avalanche": "a natural disaster",
    "cinnamon": "a spice",
    "porcupine": "an animal",
    "saxophone": "a musical instrument",
    "toboggan": "a vehicle",
    "pineapple": "a fruit",
    "badminton": "a sport",
    "portugal": "a country",
}
SAVE_FILE = "frosty_save.json"
LAST_STAGE = 8  # Frosty is complete, and the game is lost


def reveal_letter(secret_word: str, word_so_far: str, letter: str) -> str:
    """Return word_so_far with letter filled in at every place where secret_word has it.

    All three are in lower case. reveal_letter("banana", "b_____", "a") returns "ba_a_a".
    """
    ### BEGIN SOLUTION
    for place in range(len(secret_word)):
        if secret_word[place] == letter:
            word_so_far = word_so_far[:place] + letter + word_so_far[place + 1 :]
    return word_so_far
    ### END SOLUTION


def new_session(word: str, hint: str) -> dict:
    """Return the session of a new game: a dict with the twelve keys in the handout's table.

    The word may have capitals. The session holds it in lower case.
    """
    ### BEGIN SOLUTION
    word = word.lower()
    return {
        "secretWord": word,
        "secretWord_hint": hint,
        "secretWord_array": list(word),
        "secretWord_len": len(word),
        "guess_secretWord": "_" * len(word),
        "guess_count": 0,
        "guess_count_wrong": 0,
        "guess_tracked": "",
        "guess_image": 0,
        "guess_letter": "",
        "game_started": time_now(),
        "game_lastGuess": "",
    }
    ### END SOLUTION


def frosty_round(display: dict, session: dict) -> None:
    """Show the session in the display, in place of whatever was shown before.

    Show the word so far, the hint, the word's length, the counts of guesses, wrong guesses and
    right answers (places revealed), the letters guessed, when the game started and was last
    played, and Frosty at his stage. Leave the message and the session as they are.
    """
    ### BEGIN SOLUTION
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
    ### END SOLUTION


def frosty_guessing(display: dict, session: dict, guess_letter: str) -> None:
    """Play one guess, in either letter case: change session, and end by calling frosty_round.

    Anything but one letter changes nothing, and the player is told why. A letter guessed before,
    or one that is not in the word, is a wrong guess and adds a stage; at the last stage the word
    is shown. Any other letter is revealed, and the one that completes the word wins.
    Count and time-stamp every guess, and track every new letter. Return nothing.
    """
    ### BEGIN SOLUTION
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
    frosty_round(display, session)
    ### END SOLUTION


def save_session(session: dict, file_name: str) -> None:
    """Write {"format": 1, "session": session} as JSON to that file, replacing what was there."""
    ### BEGIN SOLUTION
    # The old save stays whole until the new one is.
    with open(file_name + ".new", "w") as file:
        json.dump({"format": 1, "session": session}, file, indent=2)
    os.replace(file_name + ".new", file_name)
    ### END SOLUTION


def load_session(file_name: str) -> dict | None:
    """Return the session that is saved in that file, or None if there is no such file.

    If the file is damaged, call keep_damaged_file and return None.
    """
    ### BEGIN SOLUTION
    if not os.path.exists(file_name):
        return None
    try:
        with open(file_name, "rb") as file:
            data = json.load(file)
    except ValueError:
        data = None
    if not is_saved_game(data):
        keep_damaged_file(file_name)
        return None
    return data["session"]
    ### END SOLUTION


def main() -> None:
    """Resume an unfinished game, or else play a new one. Save it after each guess."""
    display = make_display()
    word = random.choice(list(WORDS))
    session = new_session(word, WORDS[word])
    frosty_round(display, session)

    ### BEGIN SOLUTION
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
    ### END SOLUTION

    wait_for_close(display)


if __name__ == "__main__":
    main()
