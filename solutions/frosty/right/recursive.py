# Recursion in place of loops, default file names, and a welcome with a pause.
import json
import os
import contextlib
import time

from frosty_display import make_display, show_prize, wait_for_close, wait_for_guess
from frosty_saves import is_saved_game, keep_damaged_file, time_now

SAVE_FILE = "frosty_save.json"


def new_session(word, hint):
    """Calls itself if the word has capitals."""
    if word != word.lower():
        return new_session(word.lower(), hint)
    pairs = [("secretWord", word), ("secretWord_hint", hint), ("secretWord_len", len(word))]
    pairs += [("secretWord_array", list(word)), ("guess_secretWord", "_" * len(word))]
    pairs += [("guess_" + name, 0) for name in ("count", "count_wrong", "image")]
    pairs += [("guess_letter", ""), ("guess_tracked", ""), ("game_lastGuess", "")]
    return dict(pairs + [("game_started", time_now())])


def frosty_round(display, session):
    """Set the Texts in the order of the handout."""
    get = session.get
    right = sum(map(str.isalpha, get("guess_secretWord")))
    keys = ["word", "hint", "length", "guesses", "wrong", "right", "letters"]
    shown = [get("guess_secretWord").upper(), get("secretWord_hint"), get("secretWord_len")]
    shown += [get("guess_count"), get("guess_count_wrong"), right, list(get("guess_tracked"))]
    shown += [get("game_started"), get("game_lastGuess") or "-"]
    for key, value in zip(keys + ["started", "last_played"], shown):
        display[key].setText(value)
    display["snowman"].setStage(get("guess_image"))


def reveal_letter(secret_word, word_so_far, letter):
    """The first place, and then the rest."""
    if not secret_word:
        return ""
    first = letter if secret_word[0] == letter else word_so_far[0]
    return first + reveal_letter(secret_word[1:], word_so_far[1:], letter)


def frosty_guessing(display, session, guess_letter):
    """Work out the changes, and then make them all at once."""
    if len(guess_letter) != 1 or guess_letter.lower() == guess_letter.upper():
        display["message"].setText("Letters, singly.")
        return frosty_round(display, session)
    letter, old = guess_letter.lower(), session.copy()
    new = reveal_letter(old["secretWord_array"], old["guess_secretWord"], letter)
    stage = old["guess_image"] + int(new == old["guess_secretWord"])
    session.update(
        guess_secretWord=new,
        guess_image=stage,
        guess_count_wrong=stage,
        guess_count=old["guess_count"] + 1,
        guess_tracked="".join(dict.fromkeys(old["guess_tracked"] + letter)),
        guess_letter=letter,
        game_lastGuess=time_now(),
    )
    display["message"].setText({8: f"Alas: {old['secretWord']}."}.get(stage, "Noted."))
    if "_" not in new:
        display["message"].setText("Be congratulated.")
        show_prize(display)
    return frosty_round(display, session)


def save_session(session, file_name=SAVE_FILE):
    """Write, and then rename."""
    with open("draft.json", "w") as draft:
        draft.writelines(json.JSONEncoder().iterencode({"format": 1, "session": session}))
    os.replace("draft.json", file_name)


def load_session(file_name=SAVE_FILE):
    """Return from inside the with."""
    if os.path.exists(file_name):
        with open(file_name, "rb") as file, contextlib.suppress(ValueError):
            if is_saved_game(data := json.load(file)):
                return data["session"]
        keep_damaged_file(file_name)


def is_over(session):
    """Is the game won or lost?"""
    return session["guess_secretWord"] == session["secretWord"] or session["guess_image"] >= 8


def play(display, session):
    """One guess, and then the rest."""
    guess = None if is_over(session) else wait_for_guess(display)
    if guess is not None:
        frosty_guessing(display, session, guess)
        save_session(session)
        play(display, session)


def main():
    """Play."""
    display = make_display()
    print("Welcome to Frosty!")
    for count in "321":
        display["message"].setText(count)
        display["window"].update()
        time.sleep(1)
    session = load_session()
    if not session or is_over(session):
        session = new_session("Labrador", "a dog")
    frosty_round(display, session)
    save_session(session)
    play(display, session)
    wait_for_close(display)


if __name__ == "__main__":
    main()
