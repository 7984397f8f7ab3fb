"""Sessions for the checks to hand to your functions, and how yours are compared with them."""

import json
import re
from contextlib import suppress

from autograder.checks import expect, fail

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


def expect_keys(session, what="the result"):
    expect(session, what).to_be_a(dict)
    keys = game("")
    faults = [f"It lacks {key!r}." for key in keys if key not in session]
    faults += [f"It should not have {key!r}." for key in session if key not in keys]
    if faults:
        message = f"I expected a session with exactly the twelve keys. {' '.join(faults)}"
        fail("Wrong keys", message, hint="Spell each key as the table in step 2 does.")


def differences(session, wanted):
    """The keys of `wanted` whose values the session does not have."""
    return [key for key in wanted if repr(session[key]) != repr(wanted[key])]


def expect_session(session, wanted, hint="", what="the result"):
    expect_keys(session, what)
    for key in differences(session, wanted):
        message = f'I expected "{key}" to be {wanted[key]!r} in {what}, not {session[key]!r}.'
        fail(f"Wrong {key}", message, hint=hint)


def expect_stamp(session, key, *earlier):
    stamp = session[key]
    if not isinstance(stamp, str) or not stamp or stamp in earlier:
        seen = "is still" if stamp in earlier else "is"
        message = (
            f'I expected session["{key}"] to be the time of this call, but it {seen} {stamp!r}.'
        )
        hint = "It needs a new result of `time_now()`, with its parentheses, at every call."
        fail("No time stamp", message, hint=hint)
