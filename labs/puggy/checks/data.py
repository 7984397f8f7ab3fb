"""Helpers for the steps that work on lists, dicts and saved files."""

import itertools
import json

from autograder.checks import MISSING, expect, fail

DEFAULTS = {"difficulty": "easy", "mode": "fresh", "window": "normal"}
SCORING_RULES = {
    "rounds": '"rounds" goes up by 1.',
    "longest": '"longest" becomes the length of the sequence, whatever it was before.',
    "score": '"score" goes up by the length of the sequence: a point for each pug.',
    "sequence": "Leave the sequence as it is.",
}
_CANNED = [2, 0, 3, 3, 1, 0, 2, 1, 1, 3, 0]


class Sequences:
    """A stand-in for make_sequence, which deals from a fixed list and remembers what it dealt."""

    def __init__(self, student):
        self._deck = itertools.cycle(_CANNED)
        self._stand_in = student.replace("make_sequence", self._deal)
        self.dealt, self.length = [], 0

    def prepare(self, length):
        """Before a call whose result should have this length."""
        self.dealt, self.length = [], length

    def expect_dealt(self, sequence, what, hint):
        expect(sequence, what).to_be_a(list)
        if len(sequence) != self.length:
            message = f"I expected {what} to have length {self.length}, not {len(sequence)}."
            fail("Wrong length", message, hint=hint)
        starts = range(len(self.dealt))
        if not any(self.dealt[start : start + self.length] == sequence for start in starts):
            gave = f"That gave {self.dealt}" if self.dealt else "That was never called"
            message = f"I expected {what} to come from `make_sequence`. {gave}; I got {sequence}."
            hint = "Call `make_sequence` with the length, and use the whole list that it returns."
            fail("Not from make_sequence", message, hint=hint)

    def _deal(self, length):
        length = self.length if length is MISSING else length
        if type(length) is not int or not 0 <= length <= 1000 - len(self.dealt):
            message = f"I expected it to give make_sequence a length up to 31, not {length!r}."
            fail("Wrong arguments", message, line=self._stand_in.calls[-1].line)
        sequence = list(itertools.islice(self._deck, length))
        self.dealt += sequence
        return sequence


def expect_unchanged(now, before, name):
    if now != list(before):
        message = f"I expected `{name}` to be left as {list(before)}, but it became {now!r}."
        hint = "The caller still needs that list. Read it, but do not pop, sort or reverse it."
        fail("Changes the list", message, hint=hint)


def expect_keys(game, wanted, hint=""):
    for key, value in wanted.items():
        if key not in game:
            message = f'I expected the game to have the key "{key}". Its keys are {list(game)}.'
            fail("Key missing", message, hint="Spell each key exactly as the handout does.")
        if value is not MISSING:
            expect(game[key], f'game["{key}"]').to_equal(value, hint)


def start_with(student, scores, settings=DEFAULTS):
    """Load the program in a folder where these have been saved."""
    lines = ["Puggy Patterns scores, format 1", *map(str, scores), ""]
    saved = json.dumps({"format": 1, **settings})
    student.restart({"scores.txt": "\n".join(lines), "settings.json": saved})


def expect_saved_scores(student, wanted, hint):
    saved = student.make("storage.read_scores")
    if not isinstance(saved, list) or sorted(map(str, saved)) != sorted(map(str, wanted)):
        wanted = [str(score) for score in wanted]
        message = f"I expected the saved scores to be {wanted} afterwards, but they were {saved!r}."
        fail("Wrong saved scores", message, hint=hint)
