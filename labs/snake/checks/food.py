"""Asks `add_food` for a piece, and looks at where it went."""

from autograder.checks import CheckFailed, fail
from checks.board import expect_cells, unchanged
from checks.route import winding


def add_one(student, food, snake, size):
    """The cells that one call of add_food adds."""
    given, body = list(food), list(snake)
    with unchanged(
        body, "snake", "`+` makes a new list, but `+=` and `extend` change the old one."
    ):
        result = student.add_food(given, body, size)
    expect_cells(given, "food")
    added = list(given)
    for cell in food:
        if cell not in added:
            fail("Food lost", f"I expected the food at {cell} to stay, but food became {given}.")
        added.remove(cell)
    if result is not None:
        message = f"I expected it to change the list food and return nothing, not {result!r}."
        fail("Returns a value", message, hint="Append the new cell to `food` itself.")
    for cell in added:
        hint = "Choose only among cells that are in neither list."
        if cell in snake:
            fail("Food under the snake", f"It put food at {cell}, under the snake.", hint=hint)
        if cell in food:
            fail("Food on food", f"It put food at {cell}, where there is food already.", hint=hint)
        if not all(0 <= part < size for part in cell):
            hint = "Rows and columns go from 0 to size - 1, and `randint` includes both its ends."
            fail("Food off the board", f"It put food at {cell}, off the board.", hint=hint)
    return added


def try_a_crowded_board(student, size, calls):
    """With one cell free among so many, a search that gives up is soon found out."""
    path = winding(size)
    for call in range(calls):
        food, snake = list(path[: 1 + call % 4]), path[1 + call % 4 :]
        last = food.pop(call % len(food))
        try:
            if add_one(student, food, snake, size) != [last]:
                message = f"I expected it to add {last}, but it gave up or chose nothing."
                hint = "Any number of random tries can all miss. Choose from a list of free cells."
                fail("Misses the last cell", message, hint=hint)
        except CheckFailed as failure:
            if failure.kind == "Endless recursion":
                return  # It was still trying again, by calling itself, when Python stopped it.
            story = f"I called add_food(food, snake, {size}) with only the cell {last} free."
            student.last_run.description = story
            raise
