# Polls the button and the keyboard itself, and fills in the word when the game is lost.
import json
import time

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now
from graphics import GraphicsError

SAVE_FILE = "frosty_save.json"


def new_session(a, b):
    "a is the word and b is the hint"
    a = a.lower()
    return {"guess_count": 0, "guess_count_wrong": 0, "guess_image": 0, "guess_letter": "", "guess_tracked": "", "game_started": time_now(), "game_lastGuess": "", "secretWord": a, "secretWord_hint": b, "secretWord_len": len(a), "secretWord_array": [c for c in a], "guess_secretWord": "_" * len(a)}


def frosty_round(d, s):
    "moves the word down a little, once"
    if d["word"].getAnchor().getY() == 100:
        d["word"].move(0, 10)
    d["snowman"].setStage(s["guess_image"])
    d["word"].setText(s["guess_secretWord"].replace("", " "))
    d["length"].setText(f"{s['secretWord_len']:>4}")
    d["hint"].setText(f"{s['secretWord_len']} letters: {s['secretWord_hint']}")
    d["wrong"].setText(f"{s['guess_count_wrong']} of {s['guess_count']}")
    d["guesses"].setText(f"{s['guess_count']} so far")
    d["right"].setText(f"{s['secretWord_len'] - s['guess_secretWord'].count('_')}.")
    d["letters"].setText(set(s["guess_tracked"]) or "")
    d["last_played"].setText(s["game_lastGuess"].replace(" ", ", "))
    d["started"].setText(s["game_started"].replace(" ", ", "))


def reveal_letter(a, b, letter):
    "counts the places by hand"
    n = 0
    for c in a:
        n += 1
        b = b[: n - 1] + c + b[n:] if c == letter else b
    return b


def frosty_guessing(d, s, x):
    "fills in the word at the end"
    x = x.strip().lower()
    ok = len(x) == 1 and "a" <= x <= "z"
    d["message"].setText("" if ok else "one letter pls")
    if ok:
        if x in s["secretWord"] and x not in s["guess_secretWord"]:
            s["guess_secretWord"] = reveal_letter(s["secretWord"], s["guess_secretWord"], x)
            if list(s["guess_secretWord"]) == s["secretWord_array"]:
                show_prize(d)
                d["message"].setText("congrats :)")
        else:
            s["guess_image"] = s["guess_count_wrong"] = s["guess_image"] + 1
        if s["guess_image"] == 8:
            s["guess_secretWord"] = s["secretWord"]
        if x not in s["guess_tracked"]:
            s["guess_tracked"] += x
        s.update(guess_count=s["guess_count"] + 1, guess_letter=x, game_lastGuess=time_now())
        frosty_round(d, s)


def save_session(s, n):
    "as bytes"
    with open(n, "wb") as f:
        f.write(json.dumps({"session": s, "format": 1}).encode())


def load_session(n):
    "two tries"
    try:
        f = open(n, "rb")
    except OSError:
        return None
    try:
        x = json.load(f)
    except ValueError:
        x = 0
    finally:
        f.close()
    return x["session"] if is_saved_game(x) else keep_damaged_file(n)


def is_over(session):
    """Is the game won or lost?"""
    return session["guess_secretWord"] == session["secretWord"] or session["guess_image"] >= 8


def main():
    """Play."""
    display = make_display()
    session = load_session(SAVE_FILE)
    if not session or is_over(session):
        session = new_session("strengths", "qualities")
    frosty_round(display, session)
    window = display["window"]
    try:
        while not is_over(session):
            if display["button"].contains(window.checkMouse()) or window.checkKey() == "Return":
                frosty_guessing(display, session, display["box"].getText())
                display["box"].setText("")
                save_session(session, SAVE_FILE)
            time.sleep(0.03)
        window.getMouse()
    except GraphicsError:
        pass
    window.close()


if __name__ == "__main__":
    main()
