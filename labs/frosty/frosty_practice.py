"""Given code: run this file to play with the steps that you have written so far.

It saves nothing, and needs no `main`. You need not read or change it.
"""

import random

import frosty
from frosty_display import make_display, wait_for_close, wait_for_guess


def _unwritten():
    """What a step is like before you write it."""
    pass


def _is_written(step):
    return step.__code__.co_code != _unwritten.__code__.co_code


def _reveal_only(display, session, typed):
    """Stand in for step 4: no counting, and no way to lose."""
    shown = session["guess_secretWord"]
    if len(typed) == 1 and _is_written(frosty.reveal_letter):
        shown = frosty.reveal_letter(session["secretWord"], shown, typed.lower())
    session["guess_secretWord"] = shown
    display["word"].setText(" ".join(shown))
    if _is_written(frosty.new_session):
        frosty.frosty_round(display, session)


def practise():
    """Play one game."""
    display = make_display()
    word, hint = random.choice(list(frosty.WORDS.items()))
    session = frosty.new_session(word, hint)
    if not _is_written(frosty.new_session):
        session = {"secretWord": word.lower(), "guess_secretWord": "".ljust(len(word), "_")}
    display["hint"].setText(hint)
    _reveal_only(display, session, "")

    steps = [frosty.reveal_letter, frosty.new_session, frosty.frosty_round, frosty.frosty_guessing]
    missing = [step.__name__ for step in steps if not _is_written(step)]
    if missing:
        display["message"].setText(f"Practice. Your next step is {missing[0]}.")
    play = _reveal_only if missing else frosty.frosty_guessing
    for typed in iter(lambda: wait_for_guess(display), None):
        play(display, session, typed)
        if session["guess_secretWord"].isalpha() or session.get("guess_image") == 8:
            break
    wait_for_close(display)


if __name__ == "__main__":
    practise()
