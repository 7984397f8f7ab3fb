"""Compares the game that `new_game` or `advance` left with what it should have become."""

from autograder.checks import MISSING, Described, expect, explained, fail
from checks.board import game_of, make_display, paint


def expect_cells(value, what):
    expect(value, what).to_be_a(list, "`append` and `add_food` change a list, and return nothing.")
    for cell in value:
        if not (isinstance(cell, tuple) and [type(part) for part in cell] == [int, int]):
            message = f"{what} holds {cell!r}, which is not a tuple of two whole numbers."
            hint = "Each item of the list is one cell, (row, column), with nothing around it."
            if "." in repr(cell):
                hint = "A cell is (row, column). `size / 2` is a float, but `size // 2` is whole."
            fail("Not a cell", message, hint=hint)


def expect_part(student, game, right, key, hint):
    """Demand the right game's "snake" or "food". A wrong one is drawn beside the right one."""

    def draw(cells):
        display = make_display(student, right["size"])
        paint(display, right | {key: cells})
        student.make("graphics.update")
        return display["window"]

    what = f'game["{key}"]'
    expect_cells(game[key], what)
    arrange = sorted if key == "food" else list  # food may be in any order
    expect(arrange(game[key]), what, draw=draw).to_equal(arrange(right[key]), hint)


class AddFood:
    """A stand-in that takes the unluckiest cell: one of the snake's, if that looks free."""

    def __init__(self, student):
        self._student = student
        # If their own `add_food` returns the list, they may count on that here.
        self._returns_list = student.remember(_add_food_returns_the_list, needs="add_food")
        self.stand_in = student.replace("add_food", self._answer)

    def prepare(self, right, old_food=()):
        """`right` is the game as it should become."""
        self._right, self._buried = right, None
        self._new_food = [cell for cell in right["food"] if cell not in old_food]
        snakes = right["snake"], right["snake"][1:]  # with and without a new head
        food = Described("a list", lambda cells: type(cells) is list and cells not in snakes)
        self.stand_in.expects = {"food": food, "snake": list, "size": right["size"]}
        self.stand_in.calls.clear()

    def _answer(self, food, snake, size):
        if food is MISSING:
            return None
        snake = [] if snake is MISSING else snake
        spare = [(size - 1, column) for column in range(size) if size > 4]  # for a piece too many
        choices = [*self._right["snake"], *self._new_food, *spare]
        picked = next((cell for cell in choices if cell not in food + snake), None)
        if picked in self._right["snake"]:
            self._buried = picked, list(snake), self.stand_in.calls[-1].line
        if picked:
            food.append(picked)
        return food if self._returns_list else None

    def expect_food(self, game, is_call_needed, hint):
        if is_call_needed:
            expect(self.stand_in).to_be_called()
        expect_cells(game["food"], 'game["food"]')
        if self._buried and self._buried[0] in game["food"]:
            cell, snake, line = self._buried
            message = f"New food went under the snake, at {cell}, since the snake that "
            message += f"`add_food` was given, {snake}, did not have that cell."
            cause = (
                "Call `add_food` only once the snake has all of its cells, and give it that list."
            )
            fail("Food under the snake", message, cause=cause, line=line)
        with explained(f"Calls of `add_food`: {len(self.stand_in.calls)}."):
            expect_part(self._student, game, self._right, "food", hint)


def _add_food_returns_the_list(student):
    return isinstance(student.add_food([], [(0, 2), (0, 1), (0, 0)], 6), list)


class Moves:
    """Asks `advance` for one move after another, with stand-ins for the steps that it calls."""

    def __init__(self, student):
        self.student, self.add_food = student, AddFood(student)
        self.next_cell = student.replace("next_cell", lambda *_: self.head)
        self.is_crash = student.replace("is_crash", lambda *_: self.outcome == "lost")

    def expect(self, fact, game, head, outcome, new_food=()):
        """`head` is the cell ahead, and `new_food` has the piece that replaces one eaten there."""
        self.head, self.outcome = head, outcome
        size, snake, food = game["size"], list(game["snake"]), list(game["food"])
        moved = [head, *snake] if head in food else [head, *snake[:-1]]
        left = [cell for cell in (*food, *new_food) if cell != head]
        right = game_of(size, snake if outcome == "lost" else moved, game["direction"], left)
        self.add_food.prepare(right, food)
        self.next_cell.expects = {"cell": snake[0], "direction": game["direction"]}
        self.is_crash.expects = {"cell": head, "snake": snake, "size": size}
        with explained(f"{fact} The head is at {snake[0]}, and the cell ahead is {head}."):
            result = self.student.advance(game)
            expect(self.next_cell).to_be_called()
            if outcome == "lost":
                expect(self.is_crash).to_be_called()
            hint = (
                'It is "lost" if `is_crash` says so, and "won" once the snake, with its new head, '
            )
            hint += 'has size * size cells. Any other move is "playing".'
            expect(result).to_equal(outcome, hint)
            self._expect_game(game, right, is_food_due=bool(new_food))

    def _expect_game(self, game, right, is_food_due):
        expect(game, "game").to_have_keys(list(right))
        for key in game.keys() - right.keys():
            self.student.last_run.note(f"Afterwards, game had a new key, {key!r}.")
        hint = "Unless it crashes, a new head goes in front. The tail stays only when it eats."
        expect_part(self.student, game, right, "snake", hint)
        hint = 'Each piece of food adds 1 to game["score"]. The size and the direction stay.'
        others = {key: right[key] for key in ("score", "size", "direction")}
        expect(game, "game").to_have_keys(others, hint)
        hint = "When it eats, remove the piece that is at the new head, and call `add_food` once."
        self.add_food.expect_food(game, is_food_due, hint)
