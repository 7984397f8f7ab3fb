"""What `main` calls in place of the other steps, so that only `main` is judged."""

import json
from contextlib import suppress

from autograder.checks import MISSING, Handle, View, likely_causes
from checks.sessions import after, game, is_letter, is_session, revealed, saved

PAUSE = 5  # the seconds for which main may keep the player waiting
SAVE_FILE = "frosty_save.json"
ALL_STEPS = ["new_session", "frosty_round", "frosty_guessing", "save_session", "load_session"]
HELPERS = ["reveal_letter", "save_session", "load_session"]
NO_DICT = {
    "'set' object is not subscriptable|(list|tuple|string) indices must be": (
        'WORDS is not a dict. Write it with a colon after each word: {"penguin": "a bird"}.'
    )
}


def is_display(value):
    return isinstance(value["window"], View)


def is_file_name(value):
    return isinstance(value, str) or (isinstance(value, Handle) and value.is_a("Path"))


def start_main(student, is_whole=False):
    """Run main, or the whole file, until it is ready for a guess."""

    def has_no_dict():
        return "WORDS" in student.variables and not isinstance(student.variable("WORDS"), dict)

    def is_ready():
        texts = [item.text for window in student.windows for item in window.texts]
        return run.waiting_for or "_" in "".join(texts)

    with likely_causes(NO_DICT, when=has_no_dict):
        run = student.start_program(0.05) if is_whole else student.start("main", seconds=0.05)
    for _ in range(3):  # a welcome may pause, or wait for a click, a key or Enter
        run.until(is_ready, within=PAUSE + 0.5, every=1)
        if run.waiting_for == "line":
            run.type("")
        elif run.waiting_for == "key":
            run.press("space")
        elif run.waiting_for == "click":
            run.click((1, 1))
        else:
            break
    return run


class StandIns(dict):
    """The stand-ins for these steps, by name. They keep a simple game going."""

    def __init__(self, student, names):
        self.student, self.paths = student, {}
        self.path, self.last_saved, self._saved_in = None, None, None
        session = {"session": is_session}
        display, file_name = {"display": is_display}, {"file_name": is_file_name}
        answers = {
            "reveal_letter": (self._reveal, {}),
            "new_session": (self._new, {}),
            "frosty_round": (self._show, display | session),
            "frosty_guessing": (self._guess, display | session | {"guess_letter": str}),
            "save_session": (self._save, session | file_name),
            "load_session": (self._load, file_name),
        }
        for name in names:
            self[name] = student.replace(name, *answers[name])

    def calls(self, name):
        return self[name].calls if name in self else []

    def rewrite(self, session):
        """Put this game in the file that main last saved to, unless main has deleted that."""
        if self._saved_in.exists():
            self._saved_in.write_text(saved(session))

    def _reveal(self, *arguments):
        with suppress(TypeError):  # a wrong call is frosty_guessing's mistake
            return revealed(*arguments)

    def _new(self, word, hint):
        is_playable = isinstance(word, str) and word.isalpha() and len(set(word.lower())) > 2
        return game(word.lower() if is_playable else "penguin", hint=str(hint))

    def _show(self, display, session):
        if MISSING not in (display, session) and not display["window"].closed:
            word = (display["word"], "setText", " ".join(session["guess_secretWord"]))
            self.student.ask_each([word, (display["wrong"], "setText", session["guess_image"])])

    def _guess(self, display, session, guess):
        if MISSING not in (session, guess) and is_letter(guess):
            session.update(after(session, guess.lower()))
            self._show(display, session)

    def _save(self, session, file_name):
        if session is MISSING:
            return
        # Writing every save would be slow, so `rewrite` brings the file up to date at the end.
        if self.last_saved is None:
            self._path(file_name).write_text(saved(session))
        self.last_saved, self._saved_in = dict(session), self._path(file_name)

    def _load(self, file_name):
        path = self._path(file_name)
        with suppress(ValueError, LookupError, TypeError):
            return json.loads(path.read_text())["session"] if path.exists() else None

    def _path(self, name):
        if name is MISSING:
            return self.path or self._path(SAVE_FILE)
        if name not in self.paths:
            self.paths[name] = self.student.make("pathlib.Path", name)
        self.path = self.paths[name]
        return self.path
