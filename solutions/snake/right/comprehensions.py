# Sets, comprehensions and new lists in place of changed ones. The pause comes last.
from itertools import product
from random import choice

from screens import *

STEPS = dict(Up=(-1, 0), Down=(1, 0), Left=(0, -1), Right=(0, 1))


def options_problem(size, pace, food_count):
    """All the faults at once."""
    rules = {"SIZE": (size, 6, 40), "PACE": (pace, 2, 15), "FOOD": (food_count, 1, 10)}
    return "; ".join(
        f"{name}: {low}..{high}"
        for name, (text, low, high) in rules.items()
        if text not in map(str, range(low, high + 1))
    )


def next_cell(cell, direction):
    """Add the step."""
    return tuple(a + b for a, b in zip(cell, STEPS[direction]))


def steer(direction, keys):
    """A turn is at right angles."""
    turns = [i for i, k in enumerate(keys) if abs(STEPS[k][0]) != abs(STEPS[direction][0])]
    direction = keys[turns[0]] if turns else direction
    keys[:] = keys[turns[0] + 1 :] if turns else []
    return direction


def is_crash(cell, snake, size):
    """Wall or body."""
    return any(part not in range(size) for part in cell) or cell in set(snake) - {snake[-1]}


def add_food(food, snake, size):
    """One more, if there is room."""
    if free := set(product(range(size), repeat=2)) - {*food, *snake}:
        food += [choice(sorted(free))]


def new_game(size, food_count):
    """The start."""
    game = dict(size=size, snake=[(size // 2, c) for c in (2, 1, 0)], direction="Right", food=[], score=0)
    [add_food(game["food"], game["snake"], size) for _ in range(food_count)]
    return game


def advance(game):
    """One move."""
    head = next_cell(game["snake"][0], game["direction"])
    if is_crash(head, game["snake"], game["size"]):
        return "lost"
    ate = head in game["food"]
    game["snake"] = [head] + (game["snake"] if ate else game["snake"][:-1])
    game["food"] = [cell for cell in game["food"] if cell != head]
    game["score"] = len(game["snake"]) - 3
    if ate:
        add_food(game["food"], game["snake"], game["size"])
    return "playing" if game["food"] else "won"


def level_for(score):
    """Every five."""
    return min(3, score // 5 + 1)


def seconds_per_move(pace, level):
    """A quarter more each level."""
    return 4 / (pace * (level + 3))


def draw_board(grid, game, looks):
    """One dict."""
    head, *body = game["snake"]
    grid.show({head: looks["head"][game["direction"]], **{c: looks["body"] for c in body},
               **{c: looks["food"] for c in game["food"]}})


def draw_status(label, score, level):
    """Level first."""
    label.setText(f"LEVEL: {level} of 3 | SCORE: {score:04d}")


def play(display, game, pace):
    """Move, draw, pause."""
    while display["window"].isOpen():
        game["direction"] = steer(game["direction"], display["keys"])
        outcome = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level_for(game["score"]))
        if outcome != "playing":
            return outcome
        wait(seconds_per_move(pace, level_for(game["score"])))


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
