"""Judges what `make_sequence` makes, and stands in for it."""

from itertools import cycle, islice, pairwise
from math import comb

from autograder.checks import MISSING, Described, expect, explained, fail


def is_sequence(pugs):
    return isinstance(pugs, list | tuple) and all(type(pug) is int and 0 <= pug < 4 for pug in pugs)


SEQUENCE = Described("a list of the ints 0, 1, 2 and 3", is_sequence)


def expect_sequence(pugs, what="the result"):
    """Demand a list of pug numbers, and return a copy."""
    hint = "A sequence is one plain list of pug numbers, from 0 to 3, with no list or text in it."
    expect(pugs, what).to_be_a(list, hint)
    expect(pugs, what).to_equal(SEQUENCE, hint)
    return list(pugs)


def expect_variety(sequences):
    """Long random sequences differ, have every pug, and have neighbours both alike and unlike."""
    alike = {one == other for sequence in sequences for one, other in pairwise(sequence)}
    unseen = {0, 1, 2, 3}.difference(*sequences)
    if False not in alike:
        fault = "each was one pug over and over"
    elif all(sequence == sequences[0] for sequence in sequences):
        fault = "they were all the same"
    elif unseen:
        fault = f"pug {min(unseen)} was in none"
    elif True not in alike:
        fault = "no pug ever came twice in a row. That must be able to happen"
    else:
        return
    hint = "Pick each number afresh from 0 to 3, whatever came before. Do not call `random.seed`."
    fail("Not random", f"I made {len(sequences)} sequences of length 30, and {fault}.", hint=hint)


def expect_free_choices(student, length, count, least_share):
    """Two places in a sequence hold the same pug at least this often, as they do with a die."""
    if len(expect_sequence(student.make_sequence(length))) != length:
        return  # that is another check's to report
    # `map` makes all of the calls in the student's process, which is much quicker.
    lists = student.make("builtins.map", student.variable("make_sequence"), (length,) * count)
    tuples = student.make("builtins.map", student.read("builtins", "tuple"), lists)
    results = student.make("builtins.tuple", tuples)
    if len(set(results)) < 8:
        return  # a clock that is used as a seed stands still during those calls
    same = sum(comb(pugs.count(pug), 2) for pugs in results for pug in range(4))
    if same < least_share * count * comb(length, 2):
        message = (
            f"I made {count} sequences of length {length}, and the pugs were shared out more "
            "evenly than chance would do it. A pug that has come must be as likely as before."
        )
        hint = "`shuffle` and `sample` use pugs up, like cards. Pick each one from all four."
        fail("Pugs are used up", message, hint=hint)


class Dealer:
    """A stand-in for `make_sequence` that deals from a fixed list of pugs."""

    def __init__(self, student):
        self._deck, self._dealt = cycle([2, 0, 3, 3, 1, 0, 2, 1, 1, 3, 0]), []
        self._stand_in = student.replace("make_sequence", self._deal, expects={"length": int})
        self.length = 0  # that the next result should have

    def expect_dealt(self, sequence, what, hint):
        """The sequence has the right length, and all of it has just come from the stand-in."""
        expect_sequence(sequence, what)
        expect(len(sequence), f"the length of {what}").to_equal(self.length, hint)
        expect(self._stand_in).to_be_called()
        parts = [self._dealt[at : at + self.length] for at in range(len(self._dealt))]
        if sequence not in parts:
            message = (
                f"I expected all {self.length} pugs of {what} to come from `make_sequence`, but "
                f"that gave {self._dealt}, and {what} was {sequence}."
            )
            hint = "Ask `make_sequence` for the whole length, and keep nothing from before."
            fail("Not a new sequence", message, hint=hint)
        self._dealt.clear()
        self._stand_in.calls.clear()

    def _deal(self, length):
        length = self.length if length is MISSING else length
        sequence = list(islice(self._deck, max(0, min(length, 1000))))
        self._dealt += sequence
        return sequence
