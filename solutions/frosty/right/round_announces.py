# frosty_round shows the ending, and frosty_guessing saves and ignores a finished game.
import json

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now
import string

SAVE_FILE = "frosty_save.json"


def new_session(word, hint):
    """Start a game."""
    letters = [letter.lower() for letter in word]
    session = dict.fromkeys(["guess_count", "guess_count_wrong", "guess_image"], 0)
    session.update(guess_tracked="", guess_letter="", game_lastGuess="", game_started=time_now())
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
    if "_" not in so_far:
        display["message"].setText("Congratulations")
        show_prize(display)
    elif session["guess_image"] == 8:
        display["word"].setText(session["secretWord"])


def reveal_letter(secret_word, word_so_far, letter):
    """Jump from one find to the next."""
    place = secret_word.find(letter)
    while place != -1:
        word_so_far = word_so_far[:place] + letter + word_so_far[place + 1 :]
        place = secret_word.find(letter, place + 1)
    return word_so_far


def frosty_guessing(display, session, guess_letter):
    """Play a guess and save."""
    letter = guess_letter.strip().casefold()
    if is_over(session):
        return
    if len(letter) != 1 or letter not in string.ascii_lowercase:
        display["message"].setText("Type a single letter.")
        return
    display["message"].setText("")
    if letter in session["guess_tracked"] or letter not in session["secretWord"]:
        session["guess_count_wrong"] += 1
        session["guess_image"] += 1
    session["guess_tracked"] = "".join(sorted(set(session["guess_tracked"] + letter)))
    so_far = "_" * session["secretWord_len"]
    for each in session["guess_tracked"]:
        so_far = reveal_letter(session["secretWord"], so_far, each)
    session.update(guess_secretWord=so_far, guess_letter=letter, game_lastGuess=time_now())
    session["guess_count"] += 1
    save_session(session, SAVE_FILE)
    frosty_round(display, session)


def save_session(session, file_name):
    """Save the game."""
    with open(file_name, "w", encoding="utf-8") as file:
        print(json.dumps(dict(session=session, format=1), ensure_ascii=False), file=file)


def load_session(file_name):
    """Load the game."""
    try:
        with open(file_name, encoding="utf-8-sig") as file:
            data = json.load(file)
        if is_saved_game(data):
            return data["session"]
    except FileNotFoundError:
        return None
    except json.JSONDecodeError:
        pass
    keep_damaged_file(file_name)


def is_over(session):
    """Is the game won or lost?"""
    return session["guess_secretWord"] == session["secretWord"] or session["guess_image"] >= 8


def main():
    """Play."""
    display = make_display()
    session = load_session(SAVE_FILE)
    if not session or is_over(session):
        session = new_session("harmonica", "a musical instrument")
    frosty_round(display, session)
    while True:
        guess = wait_for_guess(display)
        if guess is None:
            break
        frosty_guessing(display, session, guess)


if __name__ == "__main__":
    main()
