# Waits for a click to begin, filters bad guesses in main, and starts game after game.
import json
import os
import random
import time

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now

WORDS = [("alfalfa", "a plant"), ("mississippi", "a river"), ("jukebox", "a machine")]
SAVE_FILE = "frosty_save.json"


def new_session(word, hint):
    # JSON makes a fresh copy of the blank game.
    session = json.loads(
        '{"guess_count": 0, "guess_count_wrong": 0, "guess_image": 0, "guess_tracked": "",'
        '"guess_letter": "", "game_lastGuess": ""}'
    )
    session["game_started"] = time_now()
    session["secretWord"], session["secretWord_hint"] = word.lower(), hint
    session["secretWord_array"] = list(session["secretWord"])
    session["secretWord_len"] = len(session["secretWord_array"])
    session["guess_secretWord"] = "_" * session["secretWord_len"]
    return session


def frosty_round(display, session):
    # Shouts everything.
    def put(key, value):
        # One Text.
        display[key].setText(str(value).upper() + "!")

    put("started", session["game_started"])
    put("last_played", session["game_lastGuess"])
    put("word", ".".join(session["guess_secretWord"]))
    put("hint", session["secretWord_hint"])
    put("length", len(session["secretWord"]))
    put("guesses", session["guess_count"])
    put("wrong", session["guess_count_wrong"])
    put("right", len([c for c in session["guess_secretWord"] if c != "_"]))
    put("letters", "/".join(reversed(session["guess_tracked"])))
    if display["snowman"].getStage() != session["guess_image"]:
        display["snowman"].setStage(session["guess_image"])


def reveal_letter(secret_word, word_so_far, letter):
    # From the right.
    for i in range(len(secret_word) - 1, -1, -1):
        if secret_word[i : i + 1] == letter:
            word_so_far = f"{word_so_far[:i]}{letter}{word_so_far[i + 1 :]}"
    return word_so_far


def frosty_guessing(display, session, guess_letter):
    # Each branch ends with its own call.
    def finish(words, cost):
        # What the branches share.
        session["guess_count"] += 1
        session["guess_count_wrong"] += cost
        session["guess_image"] += cost
        session["guess_letter"] = guess
        session["game_lastGuess"] = time_now()
        if session["guess_image"] == 8:
            words += "\nThe answer: " + session["secretWord"]
        display["message"].setText(words)
        time.sleep(0.5)
        frosty_round(session=session, display=display)

    guess = guess_letter.lower()
    if guess == "" or len(guess) > 1 or guess.isalpha() == False:
        display["message"].setText("NOT A LETTER!")
        return
    if session["guess_tracked"].count(guess) > 0:
        return finish("OLD NEWS!", 1)
    session["guess_tracked"] += guess
    if session["secretWord"].find(guess) < 0:
        return finish("MISS!", 1)
    shown = reveal_letter(session["secretWord"], session["guess_secretWord"], guess)
    session["guess_secretWord"] = shown
    if shown.count("_") == 0:
        show_prize(display)
        return finish("CONGRATULATIONS!", 0)
    finish("HIT!", 0)


def save_session(session, file_name):
    # Removes the old file first.
    if os.path.exists(file_name):
        os.remove(file_name)
    with open(file_name, "x") as f:
        json.dump({"format": 1, "session": dict(session)}, f, indent="\t")


def load_session(file_name):
    # Early returns.
    if not os.path.exists(file_name):
        print("No saved game.")
        return
    try:
        with open(file_name, "rb") as f:
            data = json.load(f)
    except ValueError:
        keep_damaged_file(file_name)
        return
    if is_saved_game(data) is False:
        keep_damaged_file(file_name)
        return
    return data["session"]


def is_over(session):
    """Is the game won or lost?"""
    return session["guess_secretWord"] == session["secretWord"] or session["guess_image"] >= 8


def main():
    """Play."""
    display = make_display()
    display["message"].setText("Click to begin")
    display["window"].getMouse()
    session = load_session(SAVE_FILE)
    if not session or is_over(session):
        session = new_session(*random.choice(WORDS))
    frosty_round(display, session)
    while True:
        guess = wait_for_guess(display)
        if guess is None:
            raise SystemExit
        if len(guess) != 1:
            display["message"].setText("Just one letter!")
            continue
        frosty_guessing(display, session, guess.lower())
        save_session(session, SAVE_FILE)
        if is_over(session):
            display["window"].flush()
            time.sleep(3)
            session = new_session(*random.choice(WORDS))
            frosty_round(display, session)


if __name__ == "__main__":
    main()
