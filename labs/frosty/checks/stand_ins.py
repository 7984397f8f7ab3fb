"""What `main` calls in place of the other steps, so that only `main` is judged."""

from contextlib import suppress
from pathlib import PurePath

from autograder.checks import MISSING, Described, Handle, View, likely_causes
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
DISPLAY = Described("the display", lambda value: isinstance(value["window"], View))
SESSION = Described("a session", is_session)
FILE_NAME = Described("a file's name", lambda value: isinstance(value, str) or value.is_a("Path"))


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
    """The stand-ins for these steps, by name. They keep a simple game going.

    `saves` holds the session that was last saved under each file name.
    """

    def __init__(self, student, names, saves=()):
        self.student, self.saves, self.last_saved = student, dict(saves), None
        display, session = {"display": DISPLAY}, {"session": SESSION}
        answers = {
            "reveal_letter": (self._reveal, {}),
            "new_session": (self._new, {}),
            "frosty_round": (self._show, display | session),
            "frosty_guessing": (self._guess, display | session | {"guess_letter": str}),
            "save_session": (self._save, session | {"file_name": FILE_NAME}),
            "load_session": (self._load, {"file_name": FILE_NAME}),
        }
        for name in names:
            self[name] = student.replace(name, *answers[name])

    def calls(self, name):
        return self[name].calls if name in self else []

    def saves_left(self):
        """The saves whose files main has not deleted."""
        names = {PurePath(path).name for path in self.student.files}
        return {name: session for name, session in self.saves.items() if name in names}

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
        name = self._name(file_name)
        if name not in self.saves:  # main may look for the file. Writing every save would be slow.
            path = self.student.make("pathlib.Path", name if file_name is MISSING else file_name)
            path.write_text(saved(session))
        self.saves[name] = self.last_saved = dict(session)

    def _load(self, file_name):
        session = self.saves.get(self._name(file_name))
        return dict(session) if session else None

    def _name(self, file_name):
        if file_name is MISSING:
            return next(iter(self.saves), SAVE_FILE)
        if isinstance(file_name, Handle):
            return file_name.attribute("name")
        return PurePath(file_name).name
