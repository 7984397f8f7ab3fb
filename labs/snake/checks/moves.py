"""Asks `advance` for one move, and compares the game with what it should have become."""

from functools import partial

from autograder.checks import expect, likely_causes
from checks.board import game_of
from checks.rules import AddFood, case, expect_part, snake_difference


class Moves:
    """Asks `advance` for one move after another, with stand-ins for the steps that it calls."""

    def __init__(self, student):
        self.student, self.add_food = student, AddFood(student)
        self.next_cell = student.replace("next_cell", lambda *_: self.head)
        self.is_crash = student.replace("is_crash", lambda *_: self.outcome == "lost")

    def expect(self, story, game, head, outcome, new_food=()):
        """`head` is the cell ahead, and `new_food` has the piece that replaces one eaten there."""
        self.head, self.outcome = head, outcome
        size, snake, food = game["size"], list(game["snake"]), list(game["food"])
        moved = [head, *snake] if head in food else [head, *snake[:-1]]
        left = [cell for cell in (*food, *new_food) if cell != head]
        right = game_of(size, snake if outcome == "lost" else moved, game["direction"], left)
        self.add_food.prepare(right, food)
        self.next_cell.expects = {"cell": snake[0], "direction": game["direction"]}
        self.is_crash.expects = {"cell": head, "snake": snake, "size": size}
        story += f" The head is at {snake[0]}, and the cell ahead is {head}."
        whole = "`is_crash` needs the whole snake, as it is before the move."
        with case(self.student, story), likely_causes({r"`is_crash`.* as snake, not \[": whole}):
            result = self.student.advance(game)
        expect(self.next_cell).to_be_called()
        if outcome == "lost":
            expect(self.is_crash).to_be_called()
        hint = (
            'It is "lost" only if `is_crash` says so, and "won" only if the snake has every cell.'
        )
        expect(result).to_equal(outcome, hint)
        expect(game, "game").to_have_keys(list(right))
        if head in food and game["food"] == food and game["score"] < right["score"]:
            self.student.last_run.note("It ate nothing: the food and the score did not change.")
        hint = "The new head goes in front. The tail comes off, unless the snake has just eaten."
        hint = "A crash changes nothing." if outcome == "lost" else hint
        expect_part(
            self.student, game, right, "snake", partial(snake_difference, before=snake), hint
        )
        for key in game.keys() - right.keys():
            self.student.last_run.note(f"Afterwards, game had a new key, {key!r}.")
        hint = 'Each piece of food adds 1 to game["score"]. The size and the direction stay.'
        expect(game, "game").to_have_keys(
            {key: right[key] for key in ("score", "size", "direction")}, hint
        )
        hint = "When it eats, remove that piece. Once it has its new head, call `add_food` once."
        self.add_food.expect_food(game, hint)
