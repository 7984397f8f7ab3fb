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


def expect_session(session, wanted, what="session", hint="", rules=None):
    """Demand exactly the twelve keys, and the values in `wanted`. `rules` has a hint by key."""
    keys, rules = list(game("")), rules or {}
    expect(session, what).to_have_keys(keys, hint)
    for key in [key for key in session if key not in keys]:
        message = f"A session has exactly the twelve keys, but there was also {key!r}."
        fail("Extra key", message, hint=hint)
    # repr tells 1 from 1.0 and True, which `is_saved_game` would refuse.
    in_order = dict.fromkeys(key for key in [*rules, *wanted] if key in wanted)
    faults = [key for key in in_order if repr(session[key]) != repr(wanted[key])]
    if faults:
        key = faults[0]
        message = f'I expected {what}["{key}"] to be {wanted[key]!r}, but it was {session[key]!r}.'
        for other in faults[1:4]:
            message += f' "{other}" should be {wanted[other]!r}, not {session[other]!r}.'
        fail(f"Wrong {key}", message, hint=rules.get(key, hint))


def expect_stamp(session, key, *earlier):
    """Demand a time stamp that is none of the earlier ones."""
    now = Described(
        "the time of this call, from `time_now()`",
        lambda stamp: isinstance(stamp, str) and stamp not in ("", *earlier),
    )
    expect(session[key], f'session["{key}"]').to_equal(now)
