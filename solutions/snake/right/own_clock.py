# Polls the clock in place of `wait`, and keeps the direction in a variable.
import random
import time
from collections import namedtuple

from graphics import update
from screens import *

Cell = namedtuple("Cell", "row column")
COMPASS = ["Up", "Right", "Down", "Left"]


def options_problem(size, pace, food_count):
    """Digits, then range."""
    for word, text, allowed in zip(["size", "pace", "food"], [size, pace, food_count],
                                   [range(6, 41), range(2, 16), range(1, 11)]):
        if not text or any(letter not in "0123456789" for letter in text) or int(text) not in allowed:
            return "Please choose another {} ({}-{}).".format(word, allowed[0], allowed[-1])
    return ""


def next_cell(cell, direction):
    """By the compass."""
    at = COMPASS.index(direction)
    return Cell(cell[0] + [-1, 0, 1, 0][at], cell[1] + [0, 1, 0, -1][at])


def steer(direction, keys):
    """A turn is an odd number of quarters."""
    while keys and (COMPASS.index(keys[0]) - COMPASS.index(direction)) % 2 == 0:
        del keys[0]
    return keys.pop(0) if keys else direction


def is_crash(cell, snake, size):
    """Off the board, or early in the list."""
    if cell[0] % size != cell[0] or cell[1] % size != cell[1]:
        return True
    return cell in snake and snake.index(cell) < len(snake) - 1


def add_food(food, snake, size):
    """A random row that has room, then a random place in it."""
    rows = [[Cell(r, c) for c in range(size) if (r, c) not in snake + food] for r in range(size)]
    rows = [row for row in rows if row]
    if rows:
        food.append(random.choice(random.choice(rows)))


def new_game(size, food_count):
    """The start, with a key of its own."""
    snake, food = [Cell(size // 2, 2 - n) for n in range(3)], []
    for _ in range(food_count):
        add_food(food, snake[:], size)
    return dict(size=size, snake=snake, direction="Right", food=food, score=0, began=time.time())


def advance(game):
    """Adds the new food while the old piece still holds its cell."""
    snake = game["snake"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, game["size"]):
        return "lost"
    if head in game["food"]:
        add_food(game["food"], snake, game["size"])
        game["food"].remove(head)
        game["score"] += 1
        snake[:0] = [head]
    else:
        snake[:] = [head] + snake[:-1]
    game["moves"] = game.get("moves", 0) + 1
    return ["playing", "won"][len(snake) == game["size"] ** 2]


def level_for(score):
    """Chained."""
    return 1 if score < 5 else 2 if score < 10 else 3


def seconds_per_move(pace, level):
    """By a formula."""
    return (pace + pace * 0.25 * (level - 1)) ** -1


def draw_board(grid, game, looks):
    """Asks the grid what is there."""
    wanted = dict.fromkeys(game["snake"], looks["body"])
    wanted.update(dict.fromkeys(game["food"], looks["food"]))
    wanted[game["snake"][0]] = looks["head"][game["direction"]]
    for r in range(grid.getRows()):
        for c in range(grid.getColumns()):
            if (r, c) not in wanted:
                grid.clearCell((r, c))
            elif grid.getShape((r, c)) is not wanted[r, c]:
                grid.place((r, c), wanted[r, c])


def draw_status(label, score, level):
    """With stars."""
    label.setText(f"Level {level} {'*' * level}   Score {score}")


def play(display, game, pace):
    """Moves whenever a move is due."""
    direction, due = game["direction"], time.time() + 0.5
    while display["window"].isOpen():
        update()
        if time.time() < due:
            time.sleep(0.002)
            continue
        direction = game["direction"] = steer(direction, display["keys"])
        outcome = advance(game)
        level = level_for(game["score"])
        due += seconds_per_move(pace, level)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
        if outcome in ("won", "lost"):
            return outcome
    return "closed"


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
