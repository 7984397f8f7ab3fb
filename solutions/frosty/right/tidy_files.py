# Uses pathlib and its own time stamps, moves a damaged file, and deletes a finished save.
import json
import re
import os
import time

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now
from pathlib import Path

SAVE_FILE = Path(__file__).with_name("frosty_save.json")


def new_session(word: str, hint: str) -> dict:
    """Join three smaller dicts."""
    secret = {"": word.lower(), "_hint": hint, "_array": [*word.lower()], "_len": len(word)}
    guess = {"count": 0, "count_wrong": 0, "image": 0, "tracked": "", "letter": ""}
    guess["secretWord"] = len(word) * "_"
    session = {"game_started": time.ctime(), "game_lastGuess": ""}
    session |= {"secretWord" + key: value for key, value in secret.items()}
    return session | {"guess_" + key: value for key, value in guess.items()}


def frosty_round(display: dict, session: dict) -> None:
    """Right letters and wrong ones are listed apart."""
    word, tried = session["secretWord"], session["guess_tracked"]
    good = [letter for letter in tried if letter in word]
    bad = [letter for letter in tried if letter not in word]
    display["letters"].setText(f"yes: {''.join(good)}  no: {''.join(bad)}")
    display["right"].setText(sum(word.count(letter) for letter in good))
    display["word"].setText("".join(each + " " for each in session["guess_secretWord"]))
    display["word"].setTextColor("dark green")
    display["snowman"].setFill("azure")
    display["snowman"].setStage(session["guess_image"])
    pairs = {"hint": "secretWord_hint", "length": "secretWord_len", "guesses": "guess_count"}
    pairs |= {"wrong": "guess_count_wrong", "started": "game_started"}
    for text, key in pairs.items():
        display[text].setText(session[key])
    if session["guess_count"]:
        display["last_played"].setText(session["game_lastGuess"])


def reveal_letter(secret_word, word_so_far, letter):
    """Take each place from one string or the other. Capitals are fine."""
    result = ""
    for place, secret in enumerate(secret_word):
        source = secret_word if secret == letter.lower() else word_so_far
        result += source[place : place + 1]
    return result


def frosty_guessing(display: dict, session: dict, guess_letter: str) -> None:
    """Name the outcome, and then act on the name."""
    if not re.fullmatch("[A-Za-z]", guess_letter):
        display["message"].setText("That was %d characters, or no letter." % len(guess_letter))
        return
    small, word = guess_letter.lower(), session["secretWord"]
    outcome = "repeat" if small in session["guess_tracked"] else "hit" if small in word else "miss"
    if outcome != "repeat":
        session["guess_tracked"] += small
    if outcome == "hit":
        session["guess_secretWord"] = reveal_letter(word, session["guess_secretWord"], guess_letter)
    session["guess_image"] += outcome != "hit"
    session["guess_count_wrong"] += outcome != "hit"
    if set(word) <= set(session["guess_tracked"]):
        outcome = "congrats"
        show_prize(display)
    display["message"].setText(f"{outcome}: {word}" if is_over(session) else outcome)
    session["guess_count"] += 1
    session["guess_letter"], session["game_lastGuess"] = guess_letter, time.ctime()
    frosty_round(display, session)


def save_session(session, file_name):
    """Save in one step."""
    draft = Path(str(file_name) + ".tmp")
    draft.write_text(json.dumps({"format": 1, "session": session}))
    draft.replace(file_name)


def load_session(file_name):
    """Load, or move a damaged file out of the way."""
    path = Path(file_name)
    if not path.is_file():
        return None
    try:
        data = json.loads(path.read_bytes())
        if not is_saved_game(data):
            raise ValueError("not a saved game")
        return data["session"]
    except ValueError as error:
        print("Moved a damaged save:", error)
        path.rename(path.with_suffix(".bad"))


def is_over(session):
    """Is the game won or lost?"""
    return session["guess_secretWord"] == session["secretWord"] or session["guess_image"] >= 8


def main():
    """Any save is an unfinished game."""
    display = make_display()
    session = load_session(SAVE_FILE) if SAVE_FILE.exists() else new_session("Budapest", "a city")
    session = session or new_session("Budapest", "a city")
    frosty_round(display, session)
    for guess in iter(lambda: wait_for_guess(display), None):
        frosty_guessing(display, session, guess)
        if is_over(session):
            os.remove(SAVE_FILE)
            break
        save_session(session, SAVE_FILE)
    wait_for_close(display)


if __name__ == "__main__":
    main()
