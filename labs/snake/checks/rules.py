"""What the checks of the rules share: demands on a game, and a stand-in for `add_food`."""

from contextlib import contextmanager

from autograder.checks import MISSING, CheckFailed, expect, fail
from checks.board import make_display, paint


@contextmanager
def case(student, story):
    """Say what is special about the call in this block, even if that call crashes."""
    try:
        yield
    finally:
        if student.last_run:
            student.last_run.note(story)


def expect_cells(value, what):
    expect(value, what).to_be_a(list, "`append` and `add_food` change a list, and return nothing.")
    for cell in value:
        if not (isinstance(cell, tuple) and [type(part) for part in cell] == [int, int]):
            message = f"{what} holds {cell!r}, which is not a tuple of two whole numbers."
            hint = "Each item of the list is one cell, (row, column), in round brackets."
            if isinstance(cell, tuple) and float in map(type, cell):
                hint = "`/` always gives a float, but `size // 2` is a whole number."
            fail("Not a cell", message, hint=hint)


def expect_part(student, game, right, key, difference, hint):
    """Demand the right game's "snake" or "food". A wrong one is drawn beside the right one."""
    what = f'game["{key}"]'
    expect_cells(game[key], what)
    cells, wanted = game[key], right[key]
    if key == "food":
        cells, wanted = sorted(cells), sorted(wanted)

    def draw(value):
        display = make_display(student, right["size"])
        paint(display, right | {key: value})
        student.make("graphics.update")
        return display["window"]

    try:
        expect(cells, what, draw=draw).to_equal(wanted, hint)
    except CheckFailed as failure:
        failure.message = f"{difference(cells, wanted)} {failure.message}".strip()
        raise


def snake_difference(snake, right, before=None):
    """How a wrong snake differs from the right one."""
    if snake == before:
        return "The snake in `game` is just as it was before the move."
    if right == before:
        return "The snake changed, though it crashed."
    if snake == right[::-1]:
        return "The snake is back to front: its head must be first in the list."
    if snake[:-1] == right:
        return f"The snake is one too long: it has {snake[-1]} on its end."
    if snake == right[:-1]:
        return f"The snake is one too short: it lacks its tail, {right[-1]}."
    if right[0] not in snake:
        return f"The snake has no head at {right[0]}."
    if snake[0] != right[0]:
        return f"The head, {right[0]}, is not first in the list."
    return "The head is right, but the cells behind it are not."


class AddFood:
    """A stand-in that takes the unluckiest cell: one of the snake's, if that looks free."""

    def __init__(self, student):
        self._student = student
        self._returns_list = student.remember(_add_food_returns_the_list, needs="add_food")
        self.stand_in = student.replace("add_food", self._answer)

    def prepare(self, right, taken=()):
        """`right` is the game as it should become, and `taken` is the food before."""
        self._right, self._taken, self._added = right, taken, []
        self.stand_in.expects = {"food": list, "snake": list, "size": right["size"]}
        self.stand_in.calls.clear()

    def _answer(self, food, snake, size):
        if food is MISSING:
            return None
        snake, neck = [] if snake is MISSING else snake, self._right["snake"][1]
        if neck in food and neck not in snake and neck not in self._added:
            message = f"`add_food` was given the snake, {food}, as food, and {snake} as snake."
            cause = "`add_food` takes the food first, and then the snake."
            fail("Wrong arguments", message, cause=cause, line=self.stand_in.calls[-1].line)
        choices = [*self._right["snake"], *self._right["food"], *self._spare()]
        picked = [cell for cell in choices if cell not in food + snake][:1]
        food += picked
        self._added += picked
        return food if self._returns_list else None

    def _spare(self):
        """Cells for a piece too many, so that it can be seen. A small board has none."""
        size = self._right["size"]
        return [(size - 1, column) for column in range(size)] if size > 4 else []

    def expect_food(self, game, hint):
        """Demand the right food, and a call for any new piece."""
        if not set(self._right["food"]) <= set(self._taken):
            expect(self.stand_in).to_be_called()
        expect_part(self._student, game, self._right, "food", self._difference, hint)

    def _difference(self, food, right):
        for cell in food:
            if cell in self._right["snake"] and cell in self._added:
                given = self.stand_in.calls[self._added.index(cell)].arguments[1]
                return (
                    f"New food appeared under the snake, at {cell}. That cell looked free, since "
                    f"the snake that `add_food` was given, {given}, did not have it."
                )
            if cell in self._right["snake"] and cell in self._taken:
                return f"The snake ate the food at {cell}, but it is still in the list."
        if not set(self._added) <= set(food):
            return "`add_food` added a piece to the list that it was given, but `game` lacks it."
        calls = self.stand_in.calls
        if calls and not self._taken and calls[0].arguments[0]:
            return f"The list first given to `add_food` already held {calls[0].arguments[0]}."
        if len(set(food)) < len(food):
            return "Two pieces are on one cell, since `add_food` was not given the food so far."
        return f"Pieces of food: {len(food)}, not {len(right)}. Calls of `add_food`: {len(calls)}."


def _add_food_returns_the_list(student):
    return isinstance(student.add_food([], [(0, 2), (0, 1), (0, 0)], 6), list)
