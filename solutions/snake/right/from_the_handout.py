# Model-written from the handout and the skeleton alone.
"""Snake: steer to the food, grow, and do not crash.

A cell is a tuple, (row, column). The top left cell is (0, 0).
A direction is "Up", "Down", "Left" or "Right".
A snake is a list of cells, from its head to its tail.
"""

import random

from graphics import Text
from graphics_ext import Grid
from screens import ask_options, get_ready, make_display, open_window, show_ending, wait


def options_problem(size: str, pace: str, food_count: str) -> str:
    """Return what is wrong with the three strings that the player typed, or "" if nothing is.

    Each must be a whole number: size from 6 to 40, pace from 2 to 15, food_count from 1 to 10.
    Each has its own message, with the word "size", "pace" or "food" in it.
    """
    if not size.isdigit() or int(size) < 6 or int(size) > 40:
        return "The size must be from 6 to 40."
    if not pace.isdigit() or int(pace) < 2 or int(pace) > 15:
        return "The pace must be from 2 to 15."
    if not food_count.isdigit() or int(food_count) < 1 or int(food_count) > 10:
        return "The food must be from 1 to 10."
    return ""


def next_cell(cell: tuple, direction: str) -> tuple:
    """Return the cell that is one step from cell in direction, even if it is off the board."""
    row, col = cell
    if direction == "Up":
        return (row - 1, col)
    elif direction == "Down":
        return (row + 1, col)
    elif direction == "Left":
        return (row, col - 1)
    else:
        return (row, col + 1)


def steer(direction: str, keys: list) -> str:
    """Return the direction of the next move, for a snake that last moved in direction.

    keys is the queue of arrow keys, oldest first. Remove keys from its front until one is a turn:
    neither direction itself nor its opposite. Return that one, and leave the rest in the queue.
    If none is a turn, return direction.
    """
    opposite = {"Up": "Down", "Down": "Up", "Left": "Right", "Right": "Left"}
    while len(keys) > 0:
        key = keys.pop(0)
        if key != direction and key != opposite[direction]:
            return key
    return direction


def is_crash(cell: tuple, snake: list, size: int) -> bool:
    """Return True if moving the head to cell would end the game, and False if it is safe.

    It ends off the board, which is size by size, and on the snake. The tail is about to leave
    its cell, so that one is safe. Do not change snake.
    """
    row, col = cell
    if row < 0 or row >= size or col < 0 or col >= size:
        return True
    return cell in snake[:-1]


def add_food(food: list, snake: list, size: int) -> None:
    """Add one random free cell to the list food. If no cell is free, add nothing.

    A free cell is on the board, and in neither snake nor food. Do not change snake.
    """
    free = []
    for row in range(size):
        for col in range(size):
            if (row, col) not in snake and (row, col) not in food:
                free.append((row, col))
    if len(free) > 0:
        food.append(random.choice(free))


def new_game(size: int, food_count: int) -> dict:
    """Return a dict with the "size", "snake", "direction", "food" and "score" of a new game.

    The snake is in row size // 2, with its head in column 2 and its tail in column 0. Its
    direction is "Right" and the score is 0. Call add_food for each of the food_count pieces.
    """
    row = size // 2
    snake = [(row, 2), (row, 1), (row, 0)]
    food = []
    for i in range(food_count):
        add_food(food, snake, size)
    return {"size": size, "snake": snake, "direction": "Right", "food": food, "score": 0}


def advance(game: dict) -> str:
    """Make one move in the game's direction, and return "playing", "lost" or "won".

    Call next_cell, and then is_crash. A crash changes nothing, and loses. Food makes the snake one
    longer, scores 1, and is replaced by calling add_food. A snake that fills the board wins.
    """
    snake = game["snake"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, game["size"]):
        return "lost"
    snake.insert(0, head)
    if head in game["food"]:
        game["food"].remove(head)
        game["score"] += 1
        add_food(game["food"], snake, game["size"])
    else:
        snake.pop()
    if len(snake) == game["size"] * game["size"]:
        return "won"
    return "playing"


def level_for(score: int) -> int:
    """Return the level: 1 at first, 2 from a score of 5, and 3 from a score of 10."""
    if score < 5:
        return 1
    elif score < 10:
        return 2
    return 3


def seconds_per_move(pace: int, level: int) -> float:
    """Return the time from one move to the next.

    Level 1 has pace moves a second. Level 2 has 1.25 times pace, and level 3 has 1.5 times pace.
    """
    if level == 1:
        return 1 / pace
    elif level == 2:
        return 1 / (pace * 1.25)
    return 1 / (pace * 1.5)


def draw_board(grid: Grid, game: dict, looks: dict) -> None:
    """Make grid show the game's snake and food, in place of what it showed before.

    The shapes are looks["food"], looks["body"] and looks["head"][direction]. Do not change game.
    """
    cells = {}
    for cell in game["food"]:
        cells[cell] = looks["food"]
    for cell in game["snake"][1:]:
        cells[cell] = looks["body"]
    cells[game["snake"][0]] = looks["head"][game["direction"]]
    grid.show(cells)


def draw_status(label: Text, score: int, level: int) -> None:
    """Make label, which is already drawn, say "score" and "level", each followed by its number."""
    label.setText("Score " + str(score) + "   Level " + str(level))


def play(display: dict, game: dict, pace: int) -> str:
    """Play the game, which is already on the screen, to its end. Return "lost" or "won".

    display holds the "window", "grid", "looks", "label" and "keys". For each move: wait for as
    long as this level's moves take, steer, advance, and draw the board and the status.
    Stop early if the window is closed.
    """
    while display["window"].isOpen():
        level = level_for(game["score"])
        wait(seconds_per_move(pace, level))
        game["direction"] = steer(game["direction"], display["keys"])
        result = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level_for(game["score"]))
        if result != "playing":
            return result
    return "lost"


def main() -> None:
    """Ask for the options and play, until the window is closed. This one is written for you."""
    window, theme = open_window()
    options = ask_options(window, theme, options_problem, [16, 6, 3])
    while options:
        size, pace, food_count = options
        game = new_game(size, food_count)
        display = make_display(window, theme, size)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], 0, 1)
        get_ready(display, theme)
        outcome = play(display, game, pace)
        show_ending(display, theme, outcome)
        options = ask_options(window, theme, options_problem, options)


if __name__ == "__main__":
    main()
