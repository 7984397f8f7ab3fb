"""Sessions for the checks to hand to your functions, and how yours are compared with them."""

import json
import re

from autograder.checks import expect, fail

STARTED, LAST_PLAYED = "2019-12-24 18:45:31", "2019-12-25 20:52:47"
A_WHILE = 125  # seconds, so that the minute changes too


def masked(word, letters):
    return re.sub(f"[^{re.escape(letters)}_]", "_", word)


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
        "game_started": STARTED,
        "game_lastGuess": LAST_PLAYED if guesses else "",
    } | others


def saved(session):
    return json.dumps({"format": 1, "session": session})


def resaved(session):
    """The same file as a Windows editor may leave it."""
    text = json.dumps({"format": 1, "session": session}, indent=2, ensure_ascii=False)
    return text.replace("\n", "\r\n").encode("utf-8-sig")


def expect_keys(session):
    keys = game("").keys()
    missing, extra = [key for key in keys if key not in session], [*session.keys() - keys]
    if missing or extra:
        lacks = f" It lacks {', '.join(map(repr, missing))}." if missing else ""
        has = f" It should not have {', '.join(sorted(map(repr, extra)))}." if extra else ""
        hint = "Copy the keys from the table in step 1. Capitals and underscores matter."
        fail(
            "Wrong keys",
            f"I expected a session with exactly the twelve keys.{lacks}{has}",
            hint=hint,
        )


def expect_session(session, wanted, story="", hints=None, skip=()):
    expect(session).to_be_a(dict)
    expect_keys(session)
    for key, value in wanted.items():
        if key not in skip and (session[key] != value or type(session[key]) is not type(value)):
            message = f'{story} I expected session["{key}"] to be {value!r}, not {session[key]!r}.'
            fail(f"Wrong {key}", message.strip(), hint=(hints or {}).get(key, ""))


def expect_stamp(session, key, *earlier):
    stamp = session[key]
    if not isinstance(stamp, str) or not stamp or stamp in earlier:
        was = "still" if stamp and stamp in earlier else "set to"
        message = f'I expected session["{key}"] to be the time now, but it is {was} {stamp!r}.'
        hint = "Call `time_now()`, with its parentheses, inside the function each time."
        fail("No time stamp", message, hint=hint)
