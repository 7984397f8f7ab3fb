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
    pass  # YOUR CODE HERE


def new_session(word: str, hint: str) -> dict:
    """Return the session of a new game: a dict with the twelve keys in the handout's table.

    The word may have capitals. The session holds it in lower case.
    """
    pass  # YOUR CODE HERE


def frosty_round(display: dict, session: dict) -> None:
    """Show the session in the display, in place of whatever was shown before.

    Show the word so far, the hint, the word's length, the counts of guesses, wrong guesses and
    right answers (places revealed), the letters guessed, when the game started and was last
    played, and Frosty at his stage. Leave the message and the session as they are.
    """
    pass  # YOUR CODE HERE


def frosty_guessing(display: dict, session: dict, guess_letter: str) -> None:
    """Play one guess, in either letter case: change session, and end by calling frosty_round.

    Anything but one letter changes nothing, and the player is told why. A letter guessed before,
    or one that is not in the word, is a wrong guess and adds a stage; at the last stage the word
    is shown. Any other letter is revealed, and the one that completes the word wins.
    Count and time-stamp every guess, and track every new letter. Return nothing.
    """
    pass  # YOUR CODE HERE


def save_session(session: dict, file_name: str) -> None:
    """Write {"format": 1, "session": session} as JSON to that file, replacing what was there."""
    pass  # YOUR CODE HERE


def load_session(file_name: str) -> dict | None:
    """Return the session that is saved in that file, or None if there is no such file.

    If the file is damaged, call keep_damaged_file and return None.
    """
    pass  # YOUR CODE HERE


def main() -> None:
    """Resume an unfinished game, or else play a new one. Save it after each guess."""
    display = make_display()
    word = random.choice(list(WORDS))
    session = new_session(word, WORDS[word])
    frosty_round(display, session)

    pass  # YOUR CODE HERE

    wait_for_close(display)


if __name__ == "__main__":
    main()
