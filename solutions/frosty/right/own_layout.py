# Hides the given Texts and draws its own, in other coordinates, on every round.
import json
import os

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now
from graphics import Circle, Point, Text, update
from graphics_ext import Snowman

SAVE_FILE = "frosty_save.json"


def new_session(word, hint):
    """Pair the keys with their first values."""
    keys = "secretWord secretWord_hint secretWord_array secretWord_len guess_secretWord".split()
    word = word.casefold()
    session = dict(zip(keys, [word, hint, [*word], len(word), "".ljust(len(word), "_")]))
    for key in ["guess_tracked", "guess_letter", "game_lastGuess"]:
        session[key] = str()
    for key in ["guess_count", "guess_count_wrong", "guess_image"]:
        session[key] = int()
    return {**session, "game_started": time_now()}


def frosty_round(display, session):
    """Undraw the last report and draw a new one."""
    window = display["window"]
    for text in display.get("report", []):
        text.undraw()
    if "report" not in display:
        for key in ["word", "hint", "length", "guesses", "wrong", "right", "letters"]:
            display[key].undraw()
    found = session["secretWord_len"] - session["guess_secretWord"].count("_")
    lines = [
        "  ".join(session["guess_secretWord"]),
        f"{session['secretWord_hint']}, {session['secretWord_len']} letters",
        f"{session['guess_count']} tries: {session['guess_count_wrong']} missed, {found} found",
        "Used: " + "-".join(session["guess_tracked"]),
        f"From {session['game_started']}\nto {session['game_lastGuess']}",
    ]
    display["report"] = []
    for row, line in enumerate(lines):
        text = Text(Point(240, 20 + 30 * row), line)
        text.setTextColor("navy")
        display["report"].append(text.draw(window))
    display["snowman"].undraw()
    display["snowman"] = Snowman(Point(240, 520), 60)
    display["snowman"].setStage(session["guess_image"])
    display["snowman"].draw(window)


def reveal_letter(secret_word, word_so_far, letter):
    """Change a list, since a string cannot be changed."""
    places = list(word_so_far)
    for at in [at for at, each in enumerate(secret_word) if each == letter]:
        places[at : at + 1] = letter
    return "".join(places)


def frosty_guessing(display, session, guess_letter):
    """Say everything in a banner over the meadow."""
    if "banner" not in display:
        display["banner"] = Text(Point(240, 250), "").draw(display["window"])
    banner, c = display["banner"], guess_letter.lower()
    if c not in [chr(code) for code in range(97, 123)]:
        banner.setText("a to z only")
        return
    banner.setText("")
    known = session["guess_secretWord"]
    session["guess_secretWord"] = reveal_letter(session["secretWord"], known, c)
    if session["guess_secretWord"] == known:
        for key in ("guess_count_wrong", "guess_image"):
            session[key] += 1
        if session["guess_image"] > 7:
            banner.setText("*** " + session["secretWord"].title() + " ***")
    elif is_over(session):
        banner.setText("C O N G R A T S")
        for size in range(10, 100, 30):
            ring = Circle(Point(240, 300), size).draw(display["window"])
            update(10)
            ring.undraw()
    session["guess_tracked"] = c + session["guess_tracked"].replace(c, "")
    session |= {"guess_letter": c, "game_lastGuess": time_now()}
    session["guess_count"] += 1
    frosty_round(display, session)


def save_session(session, file_name):
    """Leaves the closing to Python."""
    json.dump({"format": 1, "session": session}, open(file_name, "w"), sort_keys=True)


def load_session(file_name):
    """Treat whatever goes wrong as damage."""
    if os.path.isfile(file_name):
        try:
            data = json.load(open(file_name, "rb"))
            assert is_saved_game(data)
            return data["session"]
        except Exception:
            return keep_damaged_file(file_name)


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
