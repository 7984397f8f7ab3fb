"""Snake: steer to the food, grow, and do not crash.

A cell is a tuple, (row, column). The top left cell is (0, 0).
A direction is "Up", "Down", "Left" or "Right".
A snake is a list of cells, from its head to its tail.
"""

import random

from graphics import Text
from graphics_ext import Grid
from practice import Practice, is_written, practice_game
from screens import ask_options, get_ready, make_display, open_window, show_ending, wait


def draw_board(grid: Grid, game: dict, looks: dict) -> None:
    """Make grid show the game's snake and food, in place of what it showed before.

    The shapes are looks["food"], looks["body"] and looks["head"][direction]. Do not change game.
    """
    ### BEGIN SOLUTION
    cells = {}
    for cell in game["food"]:
        cells[cell] = looks["food"]
    for cell in game["snake"]:
        cells[cell] = looks["body"]
    cells[game["snake"][0]] = looks["head"][game["direction"]]
    grid.show(cells)
    ### END SOLUTION


def next_cell(cell: tuple, direction: str) -> tuple:
    """Return the cell that is one step from cell in direction, even if it is off the board."""
    ### BEGIN SOLUTION
    steps = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
    row, column = cell
    down, across = steps[direction]
    return (row + down, column + across)
    ### END SOLUTION


def steer(direction: str, keys: list) -> str:
    """Return the direction of the next move, for a snake that last moved in direction.

    keys is the queue of arrow keys, oldest first. Remove keys from its front until one is a turn:
    neither direction itself nor its opposite. Return that one, and leave the rest in the queue.
    If none is a turn, return direction.
    """
    ### BEGIN SOLUTION
    opposites = {"Up": "Down", "Down": "Up", "Left": "Right", "Right": "Left"}
    while len(keys) > 0:
        key = keys.pop(0)
        if key != direction and key != opposites[direction]:
            return key
    return direction
    ### END SOLUTION


def is_crash(cell: tuple, snake: list, size: int) -> bool:
    """Return True if moving the head to cell would end the game, and False if it is safe.

    It ends off the board, which is size by size, and on the snake. The tail is about to leave
    its cell, so that one is safe. Do not change snake.
    """
    ### BEGIN SOLUTION
    row, column = cell
    on_board = 0 <= row < size and 0 <= column < size
    return not on_board or cell in snake[:-1]
    ### END SOLUTION


def add_food(food: list, snake: list, size: int) -> None:
    """Add one random free cell to the list food. If no cell is free, add nothing.

    A free cell is on the board, and in neither snake nor food. Do not change snake.
    """
    ### BEGIN SOLUTION
    taken = set(snake + food)
    free = []
    for row in range(size):
        for column in range(size):
            if (row, column) not in taken:
                free.append((row, column))
    if len(free) > 0:
        food.append(random.choice(free))
    ### END SOLUTION


def new_game(size: int, food_count: int) -> dict:
    """Return a dict with the "size", "snake", "direction", "food" and "score" of a new game.

    The snake is in row size // 2, with its head in column 2 and its tail in column 0. Its
    direction is "Right" and the score is 0. Call add_food for each of the food_count pieces.
    """
    ### BEGIN SOLUTION
    row = size // 2
    snake = [(row, 2), (row, 1), (row, 0)]
    food = []
    for _ in range(food_count):
        add_food(food, snake, size)
    return {"size": size, "snake": snake, "direction": "Right", "food": food, "score": 0}
    ### END SOLUTION


def advance(game: dict) -> str:
    """Make one move in the game's direction, and return "playing", "lost" or "won".

    Call next_cell, and then is_crash. A crash changes nothing, and loses. Food makes the snake one
    longer, scores 1, and is replaced by calling add_food. A snake that fills the board wins.
    """
    ### BEGIN SOLUTION
    snake, food, size = game["snake"], game["food"], game["size"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, size):
        return "lost"

    snake.insert(0, head)
    if head in food:
        food.remove(head)
        game["score"] += 1
        add_food(food, snake, size)
    else:
        snake.pop()

    if len(snake) == size * size:
        return "won"
    return "playing"
    ### END SOLUTION


def draw_status(label: Text, score: int, level: int) -> None:
    """Make label, which is already drawn, say "score" and "level", each followed by its number."""
    ### BEGIN SOLUTION
    label.setText(f"Score {score}        Level {level}")
    ### END SOLUTION


def options_problem(size: str, pace: str, food_count: str) -> str:
    """Return what is wrong with the three strings that the player typed, or "" if nothing is.

    Each must be a whole number: size from 6 to 40, pace from 2 to 15, food_count from 1 to 10.
    Each has its own message, with the word "size", "pace" or "food" in it.
    """
    ### BEGIN SOLUTION
    rules = [("size", size, 6, 40), ("pace", pace, 2, 15), ("food", food_count, 1, 10)]
    for name, text, lowest, highest in rules:
        try:
            number = int(text)
        except ValueError:
            return f"The {name} must be a whole number, such as {lowest}."
        if number < lowest or number > highest:
            return f"The {name} must be from {lowest} to {highest}."
    return ""
    ### END SOLUTION


def level_for(score: int) -> int:
    """Return the level: 1 at first, 2 from a score of 5, and 3 from a score of 10."""
    ### BEGIN SOLUTION
    if score >= 10:
        return 3
    if score >= 5:
        return 2
    return 1
    ### END SOLUTION


def seconds_per_move(pace: int, level: int) -> float:
    """Return the time from one move to the next.

    Level 1 has pace moves a second. Level 2 has 1.25 times pace, and level 3 has 1.5 times pace.
    """
    ### BEGIN SOLUTION
    speedups = {1: 1, 2: 1.25, 3: 1.5}
    return 1 / (pace * speedups[level])
    ### END SOLUTION


def play(display: dict, game: dict, pace: int) -> str:
    """Play the game, which is already on the screen, to its end. Return "lost" or "won".

    display holds the "window", "grid", "looks", "label" and "keys". For each move: wait for as
    long as this level's moves take, steer, advance, and draw the board and the status.
    Stop early if the window is closed.
    """
    ### BEGIN SOLUTION
    outcome = "playing"
    level = level_for(game["score"])
    while outcome == "playing" and display["window"].isOpen():
        wait(seconds_per_move(pace, level))
        game["direction"] = steer(game["direction"], display["keys"])
        outcome = advance(game)
        level = level_for(game["score"])
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
    return outcome
    ### END SOLUTION


def main() -> None:
    """Ask for the options and play, until the window is closed. This one is written for you."""
    window, theme = open_window()
    options = ask_options(window, theme, options_problem, [16, 6, 3])
    while options:
        size, pace, food_count = options
        game = new_game(size, food_count) or practice_game(size)
        display = make_display(window, theme, size)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], 0, 1)
        get_ready(display, theme)
        if is_written(play):
            outcome = play(display, game, pace)
        else:
            outcome = Practice(display, theme, game, globals()).run(pace)
        show_ending(display, theme, outcome)
        options = ask_options(window, theme, options_problem, options)


if __name__ == "__main__":
    main()
