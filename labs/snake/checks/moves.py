"""Asks `advance` for one move, and compares the game with what it should have become."""

from autograder.checks import expect, fail
from checks.board import expect_cells, game_of
from checks.stand_ins import (
    AddFood,
    expect_called,
    expect_food_off_the_snake,
    expect_given,
)


class Mover:
    def __init__(self, student):
        self.student, self.add_food = student, AddFood(student)
        self.next_cell = student.replace("next_cell", self._next_cell)
        self.is_crash = student.replace("is_crash", self._is_crash)

    def _next_cell(self, cell, direction):
        snake, facing = self._before["snake"], self._before["direction"]
        expect_given("next_cell", cell=(cell, snake[0]), direction=(direction, facing))
        return self._head

    def _is_crash(self, cell, snake, size):
        expect_given("is_crash", cell=(cell, self._head), size=(size, self._before["size"]))
        hint = "Ask `is_crash` before you change the snake. It knows that the tail will move."
        expect_given("is_crash", hint, snake=(snake, self._before["snake"]))
        return self._outcome == "lost"

    def move(self, story, size, snake, direction, food, head, length, outcome, spare=()):
        """`head` is the cell ahead, `length` the snake's afterwards, and `spare` are free cells."""
        self._before = game_of(size, snake, direction, food)
        self._head, self._outcome = head, outcome
        self.add_food.size, self.add_food.choices = size, [head, *snake, *food, *spare]
        self.add_food.added.clear()
        game = game_of(size, snake, direction, food)
        run = self.student.start("advance", game)
        run.description += f"\n  {story}"
        hint = (
            'It is "lost" only if `is_crash` says so, and "won" only if the snake has every cell.'
        )
        expect(run.finish()).to_equal(outcome, hint)
        for key in self._before:
            if key not in game:
                fail("Missing key", f'I expected game to keep its "{key}", but that is gone.')
        after = list(snake) if outcome == "lost" else [head, *snake][:length]
        self._expect_game(game, after, has_eaten=length > len(snake), has_room=bool(spare))
        expect_called(self.next_cell, "next_cell", "advance")
        if outcome == "lost":
            expect_called(self.is_crash, "is_crash", "advance")

    def _expect_game(self, game, snake, has_eaten, has_room):
        before = self._before
        hint = "The new head goes in front. The tail comes off, unless the snake has just eaten."
        if self._outcome == "lost":
            hint = "Ask `is_crash` first. After a crash, return without changing anything."
        expect(game["snake"], 'game["snake"]').to_equal(snake, hint)
        hint = 'Each piece of food adds 1. Change game["score"] itself, not a copy in a variable.'
        expect(game["score"], 'game["score"]').to_equal(before["score"] + has_eaten, hint)
        for key in ("size", "direction"):
            expect(game[key], f'game["{key}"]').to_equal(before[key], "Leave that as it is.")
        expect_cells(game["food"], 'game["food"]')
        if has_eaten and self._head in game["food"] and self._head not in self.add_food.added:
            message = f'The snake ate the food at {self._head}, but it is still in game["food"].'
            fail("Eaten food stays", message, hint="Remove that cell from the list.")
        hint = (
            "The snake that you give `add_food` must have its new head already. If you made a "
            "new list for the longer snake, give it that one, not the old one."
        )
        expect_food_off_the_snake(game, hint)
        kept = [cell for cell in before["food"] if not (has_eaten and cell == self._head)]
        wanted = len(kept) + (has_eaten and has_room)
        if not set(kept) <= set(game["food"]) or not (
            len(game["food"]) == len(set(game["food"])) == wanted
        ):
            new = " and one new piece" if wanted > len(kept) else ""
            message = f'I expected game["food"] to hold {kept}{new}, but it was {game["food"]}.'
            hint = "Only when the snake eats: remove that one piece, and call `add_food` once."
            fail("Wrong food", message, hint=hint)
        if wanted > len(kept):
            expect_called(self.add_food, "add_food", "advance")
