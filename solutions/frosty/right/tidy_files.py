# Uses pathlib and its own time stamps, moves a damaged file, and deletes a finished save.
import json
import os
import time

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now
from pathlib import Path

SAVE_FILE = Path(__file__).with_name("frosty_save.json")


def new_session(word, hint):
    """Start a game."""
    letters = [letter.lower() for letter in word]
    session = dict.fromkeys(["guess_count", "guess_count_wrong", "guess_image"], 0)
    session.update(guess_tracked="", guess_letter="", game_lastGuess="", game_started=time.ctime())
    session.update(secretWord="".join(letters), secretWord_array=letters, secretWord_hint=hint)
    session.update(secretWord_len=len(letters), guess_secretWord="_" * len(letters))
    return session


def frosty_round(display, session):
    """Fill in the display from a table."""
    so_far = session["guess_secretWord"]
    values = {
        "word": list(so_far),
        "hint": "(" + session["secretWord_hint"].title() + ")",
        "length": len(so_far),
        "guesses": "%02d" % session["guess_count"],
        "wrong": "%d (%d left)" % (session["guess_count_wrong"], 8 - session["guess_image"]),
        "right": sum(place.isalpha() for place in so_far),
        "letters": ", ".join(sorted(session["guess_tracked"])) or "none yet",
        "started": session["game_started"],
        "last_played": session["game_lastGuess"] or "never",
    }
    for key in values:
        display[key].setText(str(values[key]))
    display["snowman"].setStage(session["guess_image"])


def reveal_letter(secret_word, word_so_far, letter):
    """Take each place from one string or the other. Capitals are fine."""
    result = ""
    for place, secret in enumerate(secret_word):
        source = secret_word if secret == letter.lower() else word_so_far
        result += source[place : place + 1]
    return result


def frosty_guessing(display, session, guess_letter):
    """Keep the books first, then choose a message."""
    say = display["message"].setText
    if not (guess_letter.isalpha() and len(guess_letter) == 1):
        return say(repr(guess_letter) + " is not a single letter")
    letter, word = guess_letter.lower(), session["secretWord"]
    is_new = letter not in session["guess_tracked"]
    session["guess_count"] += 1
    session["guess_letter"] = guess_letter
    session["game_lastGuess"] = time.ctime()
    session["guess_tracked"] += letter if is_new else ""
    if is_new and letter in word:
        session["guess_secretWord"] = reveal_letter(word, session["guess_secretWord"], guess_letter)
        say("Good")
        if "_" not in session["guess_secretWord"]:
            say("I congratulate you: " + word)
            show_prize(display)
    else:
        session["guess_count_wrong"] += 1
        session["guess_image"] = session["guess_count_wrong"]
        say("Bad" if session["guess_image"] < 8 else "It was " + " ".join(word))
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
