"""Sessions for the checks to hand to your functions, and how yours are compared with them."""

import json
import re
from contextlib import suppress

from autograder.checks import Described, expect, fail

A_WHILE = 125  # seconds, so that the minute changes too


def masked(word, letters):
    return re.sub(f"[^{re.escape(letters)}_]", "_", word)


def revealed(word, word_so_far, letter):
    return masked("".join(word), word_so_far + letter if len(letter) == 1 else word_so_far)


def game(word, tracked="", wrong=0, hint="something wintry", **others):
    """A game in which these letters have been tried, with this many wrong guesses."""
    guesses = len(set(tracked) & set(word)) + wrong
    return {
        "secretWord": word,
        "secretWord_hint": hint,
        "secretWord_array": [*word],
        "secretWord_len": len(word),
        "guess_secretWord": masked(word, tracked),
        "guess_count": guesses,
        "guess_count_wrong": wrong,
        "guess_tracked": tracked,
        "guess_image": wrong,
        "guess_letter": tracked[-1:],
        "game_started": "2019-12-24 18:45:31",
        "game_lastGuess": "2019-12-25 20:52:47" if guesses else "",
    } | others


def after(session, letter):
    """The game that follows a guess of this lower-case letter, but for its time stamp."""
    word, tracked, wrong = session["secretWord"], session["guess_tracked"], session["guess_image"]
    if letter in tracked or letter not in word:
        wrong = min(8, wrong + 1)
    if letter not in tracked:
        tracked += letter
    kept = {key: session[key] for key in ["secretWord_hint", "game_started"]}
    return game(word, tracked, wrong, guess_letter=letter, **kept)


def is_letter(guess):
    return len(guess) == 1 and guess.isalpha()


def is_over(session):
    return session["guess_image"] == 8 or session["guess_secretWord"].isalpha()


def is_session(value):
    return all(type(value[key]) is type(usual) for key, usual in game("").items())


def describe(session):
    return f"{session['guess_secretWord']!r} at stage {session['guess_image']}"


def saved(session):
    return json.dumps({"format": 1, "session": session})


def saves_in(student):
    """The session in each saved game in the student's folder, by the file's name."""
    saves = {}
    for name, contents in student.files.items():
        with suppress(ValueError, LookupError, TypeError):
            if not name.endswith(".py") and is_session(json.loads(contents)["session"]):
                saves[name] = json.loads(contents)["session"]
    return saves


def expect_session(session, wanted, what="the session", hint=""):
    """Demand exactly the twelve keys, and the values in `wanted`. Say all that differ."""
    keys = list(game(""))
    expect(session, what).to_have_keys(keys, hint)
    expect([key for key in session if key not in keys], "the list of other keys").to_equal([])
    # repr tells 1 from 1.0 and True, which `is_saved_game` would refuse.
    faults = [key for key in wanted if repr(session[key]) != repr(wanted[key])]
    if faults:
        values = [f'"{key}" to be {wanted[key]!r}, not {session[key]!r}' for key in faults[:4]]
        fail(f"Wrong {faults[0]}", f"In {what} I expected {'; '.join(values)}.", hint=hint)


def expect_stamp(session, key, *earlier):
    """Demand a time stamp that is none of the earlier ones."""
    now = Described(
        "the time of this call, from `time_now()`",
        lambda stamp: isinstance(stamp, str) and stamp not in ("", *earlier),
    )
    expect(session[key], f'session["{key}"]').to_equal(now)
