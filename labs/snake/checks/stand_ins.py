"""Canned answers in place of your other steps, so that a mistake costs points only once."""

from autograder.checks import MISSING, fail


def expect_given(function, hint="", **arguments):
    """Each argument is a pair: what the stand-in was given, and what it should have been."""
    for name, (given, wanted) in arguments.items():
        if given is not MISSING and given != wanted:
            message = f"I expected `{function}` to be given {wanted!r} as {name}, not {given!r}."
            hint = hint or "Compare the values in your call with that function's `def` line."
            fail("Wrong arguments", message, hint=hint)


def expect_called(stand_in, name, caller):
    if not stand_in.calls:
        message = f"I expected {caller} to call `{name}`, but it did not."
        fail("Step not called", message, hint=f"Let `{name}` do that part of the work.")


def add_food_returns_the_list(student):
    return isinstance(student.add_food([], [(0, 2), (0, 1), (0, 0)], 6), list)


class AddFood:
    """Picks the first of `choices` that looks free. Put first those that would be unlucky."""

    def __init__(self, student):
        self.size, self.choices, self.added = 0, [], []
        self._returns_list = student.remember(add_food_returns_the_list, needs="add_food")
        self.calls = student.replace("add_food", self._answer).calls

    def _answer(self, food, snake, size):
        expect_given("add_food", size=(size, self.size))
        for name, given in [("food", food), ("snake", snake)]:
            if given is not MISSING and not isinstance(given, list):
                message = f"I expected `add_food` to be given a list as {name}, not {given!r}."
                hint = "`add_food` changes the list and returns nothing. Do not store its result."
                fail("Wrong arguments", message, hint=hint)
        if food is not MISSING:
            taken = food + ([] if snake is MISSING else snake)
            picked = [cell for cell in self.choices if cell not in taken][:1]
            food += picked
            self.added += picked
        return food if self._returns_list else None


def expect_food_off_the_snake(game, hint):
    for cell in game["food"]:
        if cell in game["snake"]:
            message = (
                f"New food appeared at {cell}, under the snake. That cell looked free to "
                "`add_food`, because it was not in the snake that you gave it."
            )
            fail("Food under the snake", message, hint=hint)
