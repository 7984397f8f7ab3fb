"""A display for the checks to hand to your functions, and what can be read in it."""

import copy
import re

from autograder.checks import fail, likely_causes, should_be, wrong
from checks.causes import NOT_A_TEXT

# The part that first appears at each stage.
STAGES = ["base", "middle", "head", "left arm", "left eye", "nose", "scarf", "hat"]


def squeezed(text):
    """Without the spaces, commas and capitals that are the student's choice."""
    return re.sub(r"\W", "", text.lower())


def has_words(text, words):
    return squeezed(words) in squeezed(text)


def has_word_so_far(text, word_so_far):
    return bool(re.search(f"(?<!_){word_so_far}(?!_)", squeezed(text)))


def has_number(text, number):
    return bool(re.search(rf"(?<!\d)0*{number}(?!\d)", re.sub(r"\d+[-:]\d+[-:]\d+", "", text)))


def has_letters(text, letters):
    runs = [run for run in re.findall("[a-z]+", text.lower()) if set(run) <= set(letters)]
    return set("".join(runs)) == set(letters)


def facts_of(session):
    """For each Text of the display: what it is for, its value, and how to recognise that."""
    so_far = session["guess_secretWord"]
    return {
        "word": ("the word so far", so_far, has_word_so_far),
        "hint": ("the hint", session["secretWord_hint"], has_words),
        "length": ("the word's length", session["secretWord_len"], has_number),
        "guesses": ("the count of guesses", session["guess_count"], has_number),
        "wrong": ("the count of wrong guesses", session["guess_count_wrong"], has_number),
        "right": ("the count of places revealed", len(re.findall("[a-z]", so_far)), has_number),
        "letters": ("the letters guessed", session["guess_tracked"], has_letters),
        "started": ("when the game started", session["game_started"], has_words),
        "last_played": ("when it was last played", session["game_lastGuess"], has_words),
    }


class Board:
    def __init__(self, student):
        self.display = student.make("frosty_display.make_display")
        self.window = self.display["window"]
        self._given = dict(self.display)  # the student may change their dict
        self._captions = {(item.id, item.text) for item in self.window.texts}
        items = student.scene.windows[self.window.id].items
        self._places = {item.id: item.center for item in items.values()}
        self._student, self._ids = student, {}

    @property
    def texts(self):
        """What the student's code has written."""
        return [item for item in self.window.texts if (item.id, item.text) not in self._captions]

    def says(self, words):
        return next((item for item in self.texts if has_words(item.text, words)), None)

    def set_text(self, key, words):
        self._given[key].setText(words)

    def show(self, session):
        with likely_causes(NOT_A_TEXT):
            self._student.frosty_round(self.display, copy.deepcopy(session))
        return self

    def shows_word_so_far(self, word_so_far):
        return any(has_word_so_far(item.text, word_so_far) for item in self.texts)

    def lacks(self, session):
        """The keys of the display whose part of the session is not to be seen."""
        facts, texts = facts_of(session), self.texts
        if not self._ids:
            asks = [("builtins", "getattr", self._given[key], "id") for key in facts]
            self._ids = dict(zip(facts, self._student.ask_each(asks), strict=True))
        added = [item for item in texts if item.id not in self._ids.values()]
        lacking = {"snowman"} if self._stage() != session["guess_image"] else set()
        for key, (_, value, is_in) in facts.items():
            own = [item for item in texts if item.id == self._ids[key]]
            # Another fact's Text will do, unless this one's caption has something else beside it.
            if not is_in(" | ".join(item.text for item in (own + added if own else texts)), value):
                lacking.add(key)
        return lacking

    def expect_facts(self, session, keys):
        lacking = self.lacks(session) & set(keys)
        for key, (what, value, _) in facts_of(session).items():
            if key in lacking:
                own = [item for item in self.texts if item.id == self._ids[key]]
                seen = f"shows {own[0].text!r}" if own else "is empty"
                message = f'I expected to see {what}, {value!r}, but display["{key}"] {seen}.'
                hint = f'Use display["{key}"].setText, with the value from this session.'
                if key == "right":
                    hint = 'Count the places that are not underscores: "ba_a_a" has 4.'
                marks = [wrong(own[0])] if own else [should_be(self._place(key), what)]
                fail(f"Does not show {what}", message, hint=hint, marks=marks)
        if lacking:
            stage, seen = session["guess_image"], self._stage()
            message = f"I expected to see Frosty at stage {stage}, but he is at stage {seen}."
            hint = 'Give session["guess_image"] to the `setStage` of display["snowman"].'
            fail("Frosty is at the wrong stage", message, hint=hint)

    def expect_secret(self, word, story=""):
        if item := self.says(word):
            message = f"{story} The game is not over, but the window shows the word: {item.text!r}."
            hint = 'Until the game ends, the player may see only session["guess_secretWord"].'
            fail("Gives the word away", message.strip(), hint=hint, marks=[wrong(item)])

    def _stage(self):
        snowmen = self.window.shapes("Snowman")
        return max((sum(part in each.parts for part in STAGES) for each in snowmen), default=0)

    def _place(self, key):
        x, y = self._places.get(self._ids[key], (0, 0))
        return x - 6, y - 12, x + 60, y + 12
