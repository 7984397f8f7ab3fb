# Dicts of values, helpers, a list shown as the word, and a walrus.
import json

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now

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


def reveal_letter(secret_word, word_so_far, letter):
    """Jump from one find to the next."""
    place = secret_word.find(letter)
    while place != -1:
        word_so_far = word_so_far[:place] + letter + word_so_far[place + 1 :]
        place = secret_word.find(letter, place + 1)
    return word_so_far


def frosty_guessing(display, session, guess_letter):
    """Keep the books first, then choose a message."""
    say = display["message"].setText
    if not (guess_letter.isalpha() and len(guess_letter) == 1):
        return say(repr(guess_letter) + " is not a single letter")
    letter, word = guess_letter.lower(), session["secretWord"]
    is_new = letter not in session["guess_tracked"]
    session["guess_count"] += 1
    session["guess_letter"] = letter
    session["game_lastGuess"] = time_now()
    session["guess_tracked"] += letter if is_new else ""
    if is_new and letter in word:
        session["guess_secretWord"] = reveal_letter(word, session["guess_secretWord"], letter)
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
    except (json.JSONDecodeError, UnicodeDecodeError):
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
    while not is_over(session) and (guess := wait_for_guess(display)) is not None:
        frosty_guessing(display, session, guess)
        save_session(session, SAVE_FILE)
    wait_for_close(display)


if __name__ == "__main__":
    main()
