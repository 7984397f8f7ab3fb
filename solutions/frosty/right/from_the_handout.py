# Model-written from the handout and the skeleton alone.
"""Frosty: find the secret word before the snowman is built."""

import json
import os
import random

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now

# Put your own words here: seven or more letters, and a hint that names the category.
WORDS = {"elephant": "an animal"}
SAVE_FILE = "frosty_save.json"
LAST_STAGE = 8  # Frosty is complete, and the game is lost


def new_session(word: str, hint: str) -> dict:
    """Return the session of a new game: a dict with the twelve keys in the handout's table.

    The word may have capitals. The session holds it in lower case.
    """
    word = word.lower()
    session = {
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
    return session


def frosty_round(display: dict, session: dict) -> None:
    """Show the session in the display, in place of whatever was shown before.

    Show the word so far, the hint, the word's length, the counts of guesses, wrong guesses and
    right answers (places revealed), the letters guessed, when the game started and was last
    played, and Frosty at his stage. Leave the message and the session as they are.
    """
    so_far = session["guess_secretWord"]
    right = len(so_far) - so_far.count("_")
    display["word"].setText(" ".join(so_far))
    display["hint"].setText(session["secretWord_hint"])
    display["length"].setText(str(session["secretWord_len"]))
    display["guesses"].setText(str(session["guess_count"]))
    display["wrong"].setText(str(session["guess_count_wrong"]))
    display["right"].setText(str(right))
    display["letters"].setText(session["guess_tracked"])
    display["started"].setText(session["game_started"])
    display["last_played"].setText(session["game_lastGuess"])
    display["snowman"].setStage(session["guess_image"])


def reveal_letter(secret_word: str, word_so_far: str, letter: str) -> str:
    """Return word_so_far with letter filled in at every place where secret_word has it.

    All three are in lower case. reveal_letter("banana", "b_____", "a") returns "ba_a_a".
    """
    for i in range(len(secret_word)):
        if secret_word[i] == letter:
            word_so_far = word_so_far[:i] + letter + word_so_far[i + 1:]
    return word_so_far


def frosty_guessing(display: dict, session: dict, guess_letter: str) -> None:
    """Play one guess, in either letter case: change session, and end by calling frosty_round.

    Anything but one letter changes nothing, and the player is told why. A letter guessed before,
    or one that is not in the word, is a wrong guess and adds a stage; at the last stage the word
    is shown. Any other letter is revealed, and the one that completes the word wins.
    Count and time-stamp every guess, and track every new letter. Return nothing.
    """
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


def save_session(session: dict, file_name: str) -> None:
    """Write {"format": 1, "session": session} as JSON to that file, replacing what was there."""
    with open(file_name, "w") as file:
        json.dump({"format": 1, "session": session}, file)


def load_session(file_name: str) -> dict | None:
    """Return the session that is saved in that file, or None if there is no such file.

    If the file is damaged, call keep_damaged_file and return None.
    """
    if not os.path.exists(file_name):
        return None
    try:
        with open(file_name, "rb") as file:
            data = json.load(file)
    except ValueError:
        keep_damaged_file(file_name)
        return None
    if not is_saved_game(data):
        keep_damaged_file(file_name)
        return None
    return data["session"]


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
        save_session(session, SAVE_FILE)

    wait_for_close(display)


if __name__ == "__main__":
    main()
