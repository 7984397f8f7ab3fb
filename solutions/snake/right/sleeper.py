# Sleeps between two updates of its own, and tells the status only about changes.
import random as r
from time import sleep

import screens
from screens import ask_options, get_ready, make_display, open_window, show_ending

OPPOSITE_PAIRS = [{"Up", "Down"}, {"Left", "Right"}]


# The messages come from one table.
def options_problem(size, pace, food_count):
    table = [[size, 6, 40, "Board size"], [pace, 2, 15, "Pace"], [food_count, 1, 10, "Food"]]
    i = 0
    while i < 3:
        line = table[i]
        if not line[0].isdecimal() or not line[1] <= float(line[0]) <= line[2]:
            return line[3] + "?"
        i += 1
    return str()


# A list, turned back into a tuple.
def next_cell(cell, direction):
    parts = list(cell)
    parts[direction in ("Left", "Right")] += 1 if direction in ("Down", "Right") else -1
    return tuple(parts)


# Counts the keys used, and then cuts them off.
def steer(direction, keys):
    used, answer = 0, direction
    for key in keys:
        used += 1
        if key != direction and {key, direction} not in OPPOSITE_PAIRS:
            answer = key
            break
    del keys[:used]
    return answer


# With a flag.
def is_crash(cell, snake, size):
    crashed = False
    for number in cell:
        if number <= -1 or number >= size:
            crashed = True
    for segment in snake[0:-1]:
        if segment[0] == cell[0] and segment[1] == cell[1]:
            crashed = True
    return crashed


# Starts at a random cell, and walks on to the next free one.
def add_food(food, snake, size):
    start = r.randrange(size * size)
    for n in range(start, start + size * size):
        cell = (n // size % size, n % size)
        if not (cell in food or cell in snake):
            return food.append(cell)


# The snake is reversed into place.
def new_game(size, food_count):
    snake = [(size // 2, column) for column in range(3)]
    snake.reverse()
    food = list()
    while food_count > 0:
        add_food(food, snake, size)
        food_count -= 1
    return dict(zip("size snake direction food score".split(), [size, snake, "Right", food, 0]))


# Works on copies, and stores them at the end.
def advance(game):
    snake, food, score = game["snake"][:], game["food"][:], game["score"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, game["size"]):
        return "lost"
    snake = [head, *snake]
    if head in food:
        food.remove(head)
        add_food(food, snake, game["size"])
        score += 1
    game.update(snake=snake[: score + 3], food=food, score=score)
    return "won" if len(game["snake"]) / game["size"] == game["size"] else "playing"


# Climbs.
def level_for(score):
    level = 1
    while level < 3 and score >= 5 * level:
        level += 1
    return level


# Via milliseconds.
def seconds_per_move(pace, level):
    return 100000 // (pace * (75 + 25 * level)) / 1000


# Places the body everywhere, and then the head over it.
def draw_board(grid, game, looks):
    grid.show({})
    for cells, look in [(game["snake"], "body"), (game["food"], "food")]:
        for cell in cells:
            grid.place(cell, looks[look].clone())
    grid.place(game["snake"][0], looks["head"][game["direction"]])


# Terse.
def draw_status(label, score, level):
    label.setText("score" + str(score) + "level" + str(level))


# The times are worked out ahead.
def play(display, game, pace):
    window, shown = display["window"], 0
    times = {level: seconds_per_move(pace, level) for level in (1, 2, 3)}
    while window.isOpen():
        screens.update()
        sleep(times[level_for(shown)])
        screens.update()
        game["direction"] = steer(game["direction"], display["keys"])
        outcome = advance(game)
        draw_board(display["grid"], game, display["looks"])
        if game["score"] != shown:
            shown = game["score"]
            draw_status(display["label"], shown, level_for(shown))
        if outcome != "playing":
            return outcome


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
