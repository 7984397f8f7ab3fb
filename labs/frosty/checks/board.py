"""A display for the checks to hand to your functions, and what can be read in it."""

import copy
import re
from contextlib import suppress

from autograder.checks import CheckFailed, expect, fail, likely_causes, should_be, wrong
from checks.stand_ins import DISPLAY, StandIns, start_main

# The part of the snowman that first appears at each stage.
STAGES = ["base", "middle", "head", "left arm", "left eye", "nose", "scarf", "hat"]
NOT_A_TEXT = {"Frosty has nothing called `setText`": "The snowman is not a Text. Use `setStage`."}


def squeezed(text):
    """Without the spaces, commas and capitals that are the student's choice."""
    return re.sub(r"\W", "", text.lower())


def has_words(text, words):
    return squeezed(words) in squeezed(text)


def has_word_so_far(text, word_so_far):
    return re.search(f"(?<!_){word_so_far}(?!_)", squeezed(text))


def has_number(text, number):
    return re.search(rf"(?<!\d)0*{number}(?!\d)", re.sub(r"\d+[-:]\d+[-:]\d+", "", text))


def has_letters(text, letters):
    runs = [run for run in re.findall("[a-z]+", text.lower()) if set(run) <= set(letters)]
    return set("".join(runs)) == set(letters)


# For each Text of the display: what it shows, from which key, and how to recognise that.
FACTS = {
    "word": ("the word so far", "guess_secretWord", has_word_so_far),
    "hint": ("the hint", "secretWord_hint", has_words),
    "length": ("the word's length", "secretWord_len", has_number),
    "guesses": ("the count of guesses", "guess_count", has_number),
    "wrong": ("the count of wrong guesses", "guess_count_wrong", has_number),
    "right": ("the count of places revealed", "guess_secretWord", has_number),
    "letters": ("the letters guessed", "guess_tracked", has_letters),
    "started": ("when the game started", "game_started", has_words),
    "last_played": ("when it was last played", "game_lastGuess", has_words),
}


def value_of(name, session):
    value = session[FACTS[name][1]]
    return len(re.findall("[a-z]", value)) if name == "right" else value


def display_from_main(student):
    """The display as main leaves it for the first guess. A mistake in main is not judged here."""
    with suppress(CheckFailed):
        start_main(student)
    displays = student.read("frosty_display", "displays")
    return displays[-1] if displays else {}


def main_adds_to_display(student):
    StandIns(student, ["new_session", "frosty_round", "save_session", "load_session"])
    given = {*FACTS, "window", "snowman", "message", "box", "button", "submitted"}
    return bool(display_from_main(student).keys() - given)


class Board:
    """A new display. If the student's main adds things to it, it has those too.

    It is for the student's frosty_round, unless `round_stand_in` gives a stand-in's answer.
    """

    def __init__(self, student, round_stand_in=None):
        self.student, self.display = student, None
        needs_main = student.remember(main_adds_to_display, needs="main")
        if round_stand_in:
            self.rounds = student.replace("frosty_round", expects={"display": DISPLAY})
        if needs_main:
            StandIns(student, ["new_session", "save_session", "load_session"])
            self.display = display_from_main(student)
        self.display = self.display or student.make("frosty_display.make_display")
        self.window, self.message = self.display["window"], self.display["message"]
        names = [*FACTS, "message", "box"]
        ids = student.ask_each(
            [("builtins", "getattr", self.display[name], "id") for name in names]
        )
        self.ids = dict(zip(names, ids, strict=True))
        if round_stand_in:
            self.rounds.answer = round_stand_in

    @property
    def texts(self):
        """What the student's code has written. The captions and the button are left out."""
        return [item for item in self.window.texts if not self._is_caption(item)]

    def text_of(self, name):
        """The display's Text of this name, or None if it is empty."""
        return next((item for item in self.texts if item.id == self.ids[name]), None)

    def says(self, words):
        return next((item for item in self.texts if has_words(item.text, words)), None)

    def what_it_says(self):
        said = " ".join(item.text for item in self.texts)
        return f"The window says {said!r}." if said else "There is no message."

    def has_prize(self):
        return any("cup" in shape.parts for shape in self.window.shapes("Group"))

    def show(self, session):
        """Call frosty_round with a copy of the session, and return that copy."""
        given = copy.deepcopy(session)
        with likely_causes(NOT_A_TEXT):
            self.student.frosty_round(self.display, given)
        return given

    def shows(self, name, session):
        if name == "snowman":
            return self._stage() == session["guess_image"]
        texts = self.texts
        # Any Text will do, unless this one's caption has something else beside it.
        if self.text_of(name):
            others = {self.ids[other] for other in FACTS if other != name}
            texts = [item for item in texts if item.id not in others]
        return FACTS[name][2](" | ".join(item.text for item in texts), value_of(name, session))

    def expect_facts(self, session, names):
        """Demand that these keys of the display show their parts of the session."""
        for name in names:
            if name == "snowman":
                hint = "Every call must give the stage to the snowman's `setStage`."
                expect(self._stage(), "Frosty's stage").to_equal(session["guess_image"], hint)
            elif not self.shows(name, session):
                what, item = FACTS[name][0], self.text_of(name)
                seen = f"shows {item.text!r}" if item else "is empty"
                message = f'I expected display["{name}"] to show {what}, '
                message += f"{value_of(name, session)!r}, but it {seen}."
                hint = f'Every call must give its `setText` that, from session["{FACTS[name][1]}"].'
                if name == "right":
                    hint += " Count the places that are not underscores, and not the guesses."
                fail(f"Does not show {what}", message, hint=hint, marks=[self.mark(name)])

    def expect_to_say(self, words, kind, hint=""):
        if not self.says(words):
            message = f"I expected to see {words!r}. {self.what_it_says()}"
            fail(kind, message, hint=hint, marks=[self.mark("message")])

    def expect_not_to_say(self, words, kind, hint=""):
        item = self.says(words)
        if item:
            message = f"The window must not show {words!r} now, but it says {item.text!r}."
            fail(kind, message, hint=hint, marks=[wrong(item)])

    def expect_secret(self, word):
        hint = 'The word is secret until it is guessed, or session["guess_image"] reaches 8.'
        self.expect_not_to_say(word, "Gives the word away", hint)

    def mark(self, name):
        """A box around one of the display's Texts, or where it would be if it were not empty."""
        if self.text_of(name):
            return wrong(self.text_of(name))
        item = self.student.scene.windows[self.window.id].items.get(self.ids[name])
        x, y = item.center if item else (0, 0)
        return should_be((x - 6, y - 12, x + 60, y + 12), name)

    def _is_caption(self, item):
        is_given = item.id < (self.ids["box"] or 0) or "Button" in item.tags
        return is_given and item.id not in self.ids.values()

    def _stage(self):
        snowmen = self.window.shapes("Snowman")
        return max((sum(part in man.parts for part in STAGES) for man in snowmen), default=0)
