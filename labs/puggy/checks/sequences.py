"""Judges what `make_sequence` makes, and stands in for it."""

from itertools import cycle, islice, pairwise
from math import comb

from autograder.checks import MISSING, expect, fail


def is_sequence(pugs):
    """Is it a list of pug numbers?"""
    return isinstance(pugs, list | tuple) and all(type(pug) is int and 0 <= pug < 4 for pug in pugs)


def expect_sequence(pugs):
    """Demand a list of pug numbers, and return a copy."""
    expect(pugs).to_be_a(list)
    if not is_sequence(pugs):
        stray = next(pug for pug in pugs if not is_sequence([pug]))
        message = f"I expected only the ints 0, 1, 2 and 3, but the list has {stray!r} in it."
        fail("Not a pug number", message, hint="`random.randint(a, b)` can give both a and b.")
    return list(pugs)


def expect_variety(sequences):
    story = f"I made {len(sequences)} sequences of length 30"
    repeats = {one == other for sequence in sequences for one, other in pairwise(sequence)}
    unseen = {0, 1, 2, 3}.difference(*sequences)
    if False not in repeats:
        message = f"{story}, and each was one pug over and over, as in {sequences[0][:5]}."
        fail("One pug throughout", message, hint="Pick a new random number inside the loop.")
    if all(sequence == sequences[0] for sequence in sequences):
        hint = "Pick at random in each call, and do not call `random.seed`."
        fail("Not random", f"{story}, and they were all the same.", hint=hint)
    if unseen:
        hint = (
            "`random.randint(a, b)` can give both a and b. `random.randrange(a, b)` never gives b."
        )
        fail("A pug is left out", f"{story}, and pug {min(unseen)} was in none.", hint=hint)
    if True not in repeats:
        hint = "Pick each number on its own, whatever came before it."
        fail("No repeats", f"{story}, and no pug ever came twice in a row.", hint=hint)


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
        expect(sequence, what).to_be_a(list)
        if not is_sequence(sequence):
            expect(sequence, what).to_equal(self._dealt, "Use the list itself that it returns.")
        expect(len(sequence), f"the length of {what}").to_equal(self.length, hint)
        expect(self._stand_in).to_be_called(hint="Every new sequence comes from `make_sequence`.")
        if not any(
            self._dealt[at : at + self.length] == sequence for at in range(len(self._dealt))
        ):
            message = f"I expected all of {what} to come from `make_sequence`."
            message += f" That gave {self._dealt}, but {what} was {sequence}."
            fail("Not from make_sequence", message, hint="Keep no part of an older sequence.")
        self._dealt.clear()
        self._stand_in.calls.clear()

    def _deal(self, length):
        length = self.length if length is MISSING else length
        sequence = list(islice(self._deck, max(0, min(length, 1000))))
        self._dealt += sequence
        return sequence
