# Adds a chequered board, colours in the status, and a flashing finish that waits for a click.
import random

from graphics import GraphicsError, Point, Text
from screens import *


def options_problem(size, pace, food_count):
    """Chatty."""
    if "" in (size, pace, food_count):
        return "Sssorry, you forgot the " + ["size", "pace", "food"][[size, pace, food_count].index("")]
    if not (size.isnumeric() and 5 < int(size) < 41):
        return "Sssorry, that size will not do."
    if not (pace.isnumeric() and 1 < int(pace) < 16):
        return "Sssorry, I cannot keep that pace."
    if not (food_count.isnumeric() and 0 < int(food_count) < 11):
        return "Sssorry, I cannot eat that food."
    return ""


def next_cell(cell, direction):
    """By match."""
    row, column = cell
    match direction:
        case "Up":
            row -= 1
        case "Down":
            row += 1
        case "Left":
            column -= 1
        case _:
            column += 1
    return row, column


def steer(direction, keys):
    """Loops over a copy."""
    line = ["Up", "Down"] if direction in ["Up", "Down"] else ["Left", "Right"]
    for key in keys.copy():
        keys.pop(0)
        if key not in line:
            return key
    return direction


def is_crash(cell, snake, size):
    """Works on a copy."""
    body = snake.copy()
    body.pop()
    return body.count(cell) > 0 or -1 in cell or size in cell


def add_food(food, snake, size):
    """Starts from every cell."""
    cells = [(row, column) for column in range(size) for row in range(size)]
    for cell in food + snake:
        cells.remove(cell)
    food.extend(random.sample(cells, min(1, len(cells))))


def new_game(size, food_count):
    """The start."""
    middle = size // 2
    game = {"snake": [(middle, 2), (middle, 1), (middle, 0)], "food": [], "score": 0,
            "size": size, "direction": "Right"}
    for piece in range(1, food_count + 1):
        add_food(food=game["food"], snake=game["snake"], size=game["size"])
    return game


def advance(game):
    """Returns before new food when it wins."""
    ahead = next_cell(game["snake"][0], game["direction"])
    if is_crash(ahead, game["snake"], game["size"]):
        return "lost"
    game["snake"].insert(0, ahead)
    if ahead not in game["food"]:
        game["snake"].pop(-1)
        return "playing"
    game["food"].remove(ahead)
    game["score"] += 1
    if len(game["snake"]) == game["size"] * game["size"]:
        return "won"
    add_food(game["food"], game["snake"], game["size"])
    return "playing"


def level_for(score):
    """By ranges."""
    if score in range(5):
        return 1
    return 2 if score in range(5, 10) else 3


def seconds_per_move(pace, level):
    """As shares of level 1's time."""
    return {1: 1.0, 2: 0.8, 3: 2 / 3}[level] / pace


def draw_board(grid, game, looks):
    """On a chequered board."""
    size = game["size"]
    cells = {(r, c): "#27503f" for r in range(size) for c in range(size) if (r + c) % 2}
    for cell in game["food"]:
        cells[cell] = looks["food"]
    for cell in game["snake"][1:]:
        cells[cell] = looks["body"]
    grid.show(cells)
    grid.place(game["snake"][0], looks["head"][game["direction"]])


def draw_status(label, score, level):
    """Hotter at each level."""
    label.setTextColor(["white", "gold", "tomato"][level - 1])
    label.setText(f"~ Score ... {score} ~ Level ... {level} ~")


def play(display, game, pace):
    """Flashes at the end."""
    window, result = display["window"], "playing"
    while result == "playing":
        wait(seconds_per_move(pace, level_for(game["score"])))
        if window.isClosed():
            return None
        game.update(direction=steer(game["direction"], display["keys"]))
        result = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level_for(game["score"]))
    try:
        banner = Text(Point(300, 330), "You " + result).draw(window)
        for color in ["red", "white"] * 3:
            banner.setTextColor(color)
            wait(0.3)
        window.getMouse()
    except GraphicsError:
        pass
    return result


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
