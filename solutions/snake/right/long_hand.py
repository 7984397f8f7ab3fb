# Every case spelt out, with debugging prints, a star import and a bare main().
from graphics import *
from screens import *
import random


def options_problem(size, pace, food_count):
    # look at them one by one
    if size.isdigit() == False:
        return "Size has to be a number!"
    elif int(size) < 6:
        return "Size is too small!"
    elif int(size) > 40:
        return "Size is too big!"
    elif pace.isdigit() == False:
        return "Pace has to be a number!"
    elif int(pace) < 2 or int(pace) > 15:
        return "Pace has to be 2-15!"
    elif food_count.isdigit() == False or int(food_count) < 1 or int(food_count) > 10:
        return "Too much or too little food for any size of board!"
    else:
        return ""


def next_cell(cell, direction):
    # one step
    if direction == "Up":
        return (cell[0] - 1, cell[1])
    if direction == "Down":
        return (cell[0] + 1, cell[1])
    if direction == "Left":
        return (cell[0], cell[1] - 1)
    if direction == "Right":
        return (cell[0], cell[1] + 1)


def steer(direction, keys):
    # keep going until we turned
    turned = False
    while keys != [] and not turned:
        k = keys[0]
        keys.remove(k)
        if (direction == "Up" or direction == "Down") and (k == "Left" or k == "Right"):
            turned = True
        if (direction == "Left" or direction == "Right") and (k == "Up" or k == "Down"):
            turned = True
        if turned:
            direction = k
    return direction


def is_crash(cell, snake, size):
    # walls first
    if cell[0] < 0 or cell[1] < 0 or cell[0] > size - 1 or cell[1] > size - 1:
        return True
    for i in range(len(snake) - 1):
        if snake[i] == cell:
            return True
    return False


def add_food(food, snake, size):
    # guess until it is free
    if len(food) + len(snake) == size * size:
        return
    spot = (random.randint(0, size - 1), random.randint(0, size - 1))
    while spot in snake or spot in food:
        spot = (random.randint(0, size - 1), random.randint(0, size - 1))
    print("food at", spot)
    food.append(spot)


def new_game(size, food_count):
    # fill in the dict
    game = {}
    game["size"] = size
    game["score"] = 0
    game["food"] = []
    game["direction"] = "Right"
    game["snake"] = [(int(size / 2), 2), (int(size / 2), 1), (int(size / 2), 0)]
    while len(game["food"]) < food_count:
        add_food(game["food"], game["snake"], size)
    return game


def advance(game):
    # one move
    if is_crash(next_cell(game["snake"][0], game["direction"]), game["snake"], game["size"]) == True:
        print("crash")
        return "lost"
    game["snake"].insert(0, next_cell(game["snake"][0], game["direction"]))
    if game["snake"][0] in game["food"]:
        game["score"] = game["score"] + 1
        add_food(game["food"], game["snake"], game["size"])
        game["food"].remove(game["snake"][0])
    else:
        del game["snake"][len(game["snake"]) - 1]
    if len(game["snake"]) >= game["size"] ** 2:
        return "won"
    else:
        return "playing"


def level_for(score):
    # three levels
    level = 1
    if score > 4:
        level = 2
    if score > 9:
        level = 3
    return level


def seconds_per_move(pace, level):
    # faster each level
    if level == 2:
        pace = pace * 1.25
    elif level == 3:
        pace = pace * 1.5
    return 1 / pace


def draw_board(grid, game, looks):
    # wipe it and start again
    grid.clear()
    for i in range(len(game["snake"])):
        if i == 0:
            grid.place(game["snake"][i], looks["head"][game["direction"]])
        else:
            grid.place(game["snake"][i], looks["body"])
    for f in game["food"]:
        grid.place(f, looks["food"])


def draw_status(label, score, level):
    # the text at the top
    label.setText("Your score is " + str(score) + " and your level is " + str(level) + "!")


def play(display, game, pace):
    # the level is worked out once a move, so the status has it one move late
    while True:
        if display["window"].isClosed():
            return "lost"
        level = level_for(game["score"])
        wait(seconds_per_move(pace, level))
        game["direction"] = steer(game["direction"], display["keys"])
        result = advance(game)
        if result == "lost":
            return "lost"
        draw_board(display["grid"], game, display["looks"])
        draw_status(display["label"], game["score"], level)
        if result == "won":
            return "won"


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
