"""Values for a stand-in's `expects`, each of which says in words what it stands for."""

from autograder.checks import View


class Wanted:
    """Equal to any value that passes the test."""

    def __init__(self, words, test):
        self._words, self._test = words, test

    def __eq__(self, value):
        return self._test(value)

    def __repr__(self):
        return self._words


def a_window():
    return Wanted("the window", lambda value: isinstance(value, View))


def the_frogs(frogs):
    words = "the list from `create_frogs`, in its order,"
    return Wanted(words, lambda value: value in (frogs, tuple(frogs)))


def a_number(words, known, test):
    """A number that passes the test. Any number will do if `known` is None."""
    return Wanted(
        words if known is None else f"{words}, {known},",
        lambda value: isinstance(value, int | float) and (known is None or test(value)),
    )
