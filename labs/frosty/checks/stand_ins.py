"""What `main` calls in place of the other six steps, so that only `main` is judged."""

import json
from contextlib import suppress

from autograder.checks import MISSING, CheckFailed, Handle, View, fail
from checks.sessions import game, saved
from checks.turn import Table

SAVE_FILE = "frosty_save.json"


def guessing_habits(student):
    """What the student's frosty_guessing does that main would otherwise have to."""
    table, habits = Table(student), set()
    with suppress(CheckFailed):
        table.guess(game("iceberg"), "e", "right")
        habits |= {"saves"} if table.saves.calls else set()
        for name, over in [("won", game("iceberg", "icebrg")), ("lost", game("iceberg", "z", 8))]:
            table.guess(over, "q", "too late")
            habits |= {f"stops when {name}"} if table.session == over else set()
    return habits


def is_letter(guess):
    return isinstance(guess, str) and len(guess) == 1 and guess.isalpha()


def demand(is_right, function, what, given):
    if not is_right:
        seen = "a dict that is not that" if isinstance(given, dict) else repr(given)
        message = f"I expected main to give `{function}` {what}, but it gave {seen}."
        hint = "Compare the order of the values with the `def` line, and look out for None."
        fail("Wrong arguments", message, hint=hint)


class StandIns:
    """They keep a simple game going. `shown` is the session that the player sees."""

    def __init__(self, student, habits):
        self.student, self.habits = student, habits or set()
        self.shown, self.window, self.file = None, None, None
        self.written, self._paths = [], {}
        self.file_names = {}  # the latest that main gave to load_session and to save_session
        self.new = student.replace("new_session", self._new_session)
        self.rounds = student.replace("frosty_round", self._round)
        self.guesses = student.replace("frosty_guessing", self._guessing)
        student.replace("load_session", self._load)
        student.replace("save_session", self._save)

    def _new_session(self, word, hint):
        is_playable = isinstance(word, str) and word.isalpha() and len(set(word.lower())) > 1
        word = word.lower() if is_playable else "penguin"
        return game(word, hint=hint if isinstance(hint, str) else "")

    def _round(self, display, session, name="frosty_round"):
        is_display = isinstance(display, dict) and isinstance(display.get("window"), View)
        demand(is_display, name, "the display first", display)
        demand(_is_session(session), name, "the session after the display", session)
        self.shown, self.window = dict(session), display["window"]
        if not self.window.closed and isinstance(display.get("word"), Handle):
            display["word"].setText(" ".join(session["guess_secretWord"]))

    def _guessing(self, display, session, guess):
        if guess is None and self.window and self.window.closed:
            message = "I closed the window, and main called `frosty_guessing` with None."
            hint = "`wait_for_guess` returns None when the window is closed. Leave the loop then."
            fail("Does not stop when closed", message, hint=hint)
        demand(_is_session(session), "frosty_guessing", "the session after the display", session)
        if is_letter(guess):
            letter, tracked, word = guess.lower(), session["guess_tracked"], session["secretWord"]
            stage = min(8, session["guess_image"] + (letter in tracked or letter not in word))
            tracked += letter * (letter not in tracked)
            session |= game(word, tracked, stage, session["secretWord_hint"], guess_letter=letter)
            if "saves" in self.habits:
                self._save(session, MISSING)
        self._round(display, session, "frosty_guessing")

    def _save(self, session, file_name):
        demand(_is_session(session), "save_session", "the session first", session)
        self._path("save_session", file_name).write_text(saved(session))
        self.written.append(dict(session))

    def _load(self, file_name):
        path = self._path("load_session", file_name)
        with suppress(ValueError, LookupError, TypeError):
            session = json.loads(path.read_text())["session"] if path.exists() else None
            return session if _is_session(session) else None
        return None

    def _path(self, function, file_name):
        if file_name is MISSING and self.file:
            return self.file
        name = SAVE_FILE if file_name is MISSING else file_name
        is_name = isinstance(name, str) or (isinstance(name, Handle) and name.is_a("Path"))
        demand(is_name, function, "the name of the file", name)
        if name not in self._paths:
            self._paths[name] = self.student.make("pathlib.Path", name)
        self.file, self.file_names[function] = self._paths[name], name
        return self.file


def _is_session(value):
    blank = game("")
    return isinstance(value, dict) and all(
        type(value.get(key)) is type(usual) for key, usual in blank.items()
    )
