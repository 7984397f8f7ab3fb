# Keeps some of the rules in a module of its own.
from rules import *
from screens import *


def options_problem(size, pace, food_count):
    """The food first."""
    if food_count not in [str(n) for n in range(1, 11)]:
        return "food must be 1 to 10"
    if pace not in [str(n) for n in range(2, 16)]:
        return "pace must be 2 to 15"
    if size not in [str(n) for n in range(6, 41)]:
        return "size must be 6 to 40"
    return ""


def steer(direction, keys):
    """Rows turn into columns."""
    turns = COLUMNS if direction in ROWS else ROWS
    for i in range(len(keys)):
        key = keys.pop(0)
        if key in turns:
            return key
    return direction


def new_game(size, food_count):
    """Grows the snake from its tail."""
    snake, food = [(size // 2, 0)], []
    while len(snake) < 3:
        snake.insert(0, (size // 2, len(snake)))
    for i in range(food_count):
        add_food(food, snake, size)
    return {"size": size, "snake": snake, "direction": "Right", "food": food, "score": 0}


def level_for(score):
    """One for each mark."""
    return 1 + (score >= 5) + (score >= 10)


def seconds_per_move(pace, level):
    """Via moves a minute."""
    return 60 / (pace * [None, 60, 75, 90][level])


def draw_board(grid, game, looks):
    """From the tail to the head."""
    picture = {}
    for index, cell in reversed(list(enumerate(game["snake"]))):
        picture[cell] = looks["body"] if index else looks["head"][game["direction"]]
    for cell in game["food"]:
        picture[cell] = looks["food"]
    grid.show(picture)


def draw_status(label, score, level):
    """In words."""
    label.setText(" ".join(["Level", str(level), "- score so far:", str(score), "apples"]))


def play(display, game, pace):
    """Changes the delay only when the level changes, and pauses once more at the end."""
    level, state = 1, "playing"
    delay = seconds_per_move(pace, level)
    wait(1)
    while state not in ["lost", "won"] and display["window"].isOpen():
        game["direction"] = steer(game["direction"], display["keys"])
        state = advance(game)
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
        wait(delay)
        if level_for(game["score"]) > level:
            level += 1
            delay = seconds_per_move(pace, level)
    return state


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


main()
input("Press Enter to finish")
