# Someone who has programmed before: classes, an enum, annotations, and shapes drawn one by one.
from __future__ import annotations

import bisect
import re
from dataclasses import dataclass
from enum import Enum
from random import Random

from screens import *

RNG = Random()
drawn = []


class Way(Enum):
    Up = -1 + 0j
    Down = 1 + 0j
    Left = -1j
    Right = 1j


@dataclass
class Option:
    name: str
    low: int
    high: int

    def complaint(self, text: str) -> str:
        """Empty for a good value."""
        good = re.fullmatch(r"[0-9]{1,9}", text) and self.low <= int(text) <= self.high
        return "" if good else f"invalid {self.name} {text!r}: expected [{self.low}, {self.high}]"


OPTIONS = [Option("size", 6, 40), Option("pace", 2, 15), Option("food", 1, 10)]


def options_problem(size: str, pace: str, food_count: str) -> str:
    """The first complaint."""
    return next(filter(None, map(Option.complaint, OPTIONS, (size, pace, food_count))), "")


def next_cell(cell: tuple[int, int], direction: str) -> tuple[int, int]:
    """Complex addition."""
    moved = complex(*cell) + Way[direction].value
    return int(moved.real), int(moved.imag)


def steer(direction: str, keys: list[str]) -> str:
    """Perpendicular keys only."""
    while keys:
        if (Way[key := keys.pop(0)].value / Way[direction].value).imag:
            return key
    return direction


def is_crash(cell, snake, size) -> bool:
    """Not safe."""
    *body, _tail = snake
    return not (all(0 <= n < size for n in cell) and cell not in body)


def add_food(food, snake, size) -> None:
    """An empty choice is no error."""
    try:
        food.append(RNG.choice([(r, c) for r in range(size) for c in range(size)
                                if (r, c) not in food and (r, c) not in snake]))
    except IndexError:
        pass


def new_game(size, food_count=1) -> dict:
    """The start."""
    snake, food = [(size >> 1, column) for column in reversed(range(3))], []
    for _ in range(food_count):
        add_food(food, snake, size)
    return {"size": size, "snake": snake, "food": food} | {"direction": "Right", "score": 0}


def advance(game) -> str:
    """Asks forgiveness."""
    snake, size = game["snake"], game["size"]
    if is_crash(head := next_cell(snake[0], game["direction"]), snake, size):
        return "lost"
    snake.insert(0, head)
    try:
        game["food"].remove(head)
    except ValueError:
        snake.pop()
    else:
        game["score"] += 1
        add_food(game["food"], snake, size)
    return "won" if len(set(snake)) == size**2 else "playing"


def level_for(score) -> int:
    """By bisection."""
    return bisect.bisect([0, 5, 10], score)


def seconds_per_move(pace, level=1) -> float:
    """The reciprocal."""
    return 1.0 / (pace * (0.75 + level / 4))


def draw_board(grid, game, looks) -> None:
    """Draws its own copies over the grid."""
    while drawn:
        drawn.pop().undraw()
    pairs = [(cell, looks["food"]) for cell in game["food"]]
    pairs += [(cell, looks["body"]) for cell in game["snake"]]
    for cell, look in [*pairs, (game["snake"][0], looks["head"][game["direction"]])]:
        shape, point = look.clone(), grid.cellToPoint(cell)
        shape.move(point.getX(), point.getY())
        drawn.append(shape.draw(grid.canvas))


def draw_status(label, score, level) -> None:
    """Padded."""
    label.setText(f"[level {level}/3] [score {score:>3}]")


class Loop:
    def __init__(self, display, game, pace):
        """Keep the three."""
        self.display, self.game, self.pace = display, game, pace

    def __iter__(self):
        """Each move's outcome. The pause is taken in four parts."""
        display, game = self.display, self.game
        while display["window"].isOpen():
            for _ in range(4):
                wait(seconds_per_move(self.pace, level_for(game["score"])) / 4)
            game["direction"] = steer(game["direction"], display["keys"])
            outcome = advance(game)
            draw_board(display["grid"], game, display["looks"])
            draw_status(display["label"], game["score"], level_for(game["score"]))
            yield outcome


def play(display, game, pace) -> str:
    """The first outcome that ends it."""
    return next((each for each in Loop(display, game, pace) if each != "playing"), "closed")


def main():
    """Ask for the options and play, until the window is closed."""
    window, theme = open_window()
    options = ask_options(window, theme, options_problem, [16, 6, 3])
    while options:
        size, pace, food_count = options
        game = new_game(size, food_count)
        display = make_display(window, theme, size)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], 0, 1)
        get_ready(display, theme)
        show_ending(display, theme, play(display, game, pace))
        options = ask_options(window, theme, options_problem, options)


if __name__ == "__main__":
    main()
