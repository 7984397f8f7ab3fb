"""Judges what `make_sequence` makes."""

from collections import Counter
from math import comb

from autograder.checks import expect, fail
from checks.rounds import is_pug_number

# Two places that are chosen on their own hold the same pug a quarter of the time, or more often if
# the choice is uneven. Such a program falls below either share less than once in ten million runs.
_SAMPLES = [(30, 40, 0.2345), (2, 1000, 0.175)]  # length, how many, least share


def made_sequence(student, length):
    return _pug_numbers(student.make_sequence(length))


def expect_free_choices(student):
    """Dealing from a pool makes a pug less likely each time that it has come."""
    for length, count, least in _SAMPLES:
        if len(made_sequence(student, length)) != length:
            return  # that is another check's to report
        results = student.ask_each([(None, "make_sequence", length)] * count)
        sequences = [tuple(_pug_numbers(result)) for result in results]
        # A clock that is used as a seed stands still during those calls.
        if {*map(len, sequences)} != {length} or len({*sequences}) < 8:
            continue
        same = sum(comb(times, 2) for each in sequences for times in Counter(each).values())
        if same < least * count * comb(length, 2):
            message = (
                f"I made {count} sequences of length {length}, and the pugs were shared out more "
                "evenly than chance would do it. A pug that has come must be as likely as before."
            )
            hint = "`shuffle` and `sample` use pugs up, like cards. Pick each one from all four."
            fail("Pugs are used up", message, hint=hint)


def _pug_numbers(sequence):
    expect(sequence).to_be_a(list)
    for value in sequence:
        if not is_pug_number(value):
            message = f"I expected only the ints 0, 1, 2 and 3, but the list has {value!r} in it."
            fail("Not a pug number", message, hint="`random.randint(a, b)` can give both a and b.")
    return list(sequence)
