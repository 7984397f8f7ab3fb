# Other parameter names, keyword calls and many helpers. It draws at the top of the loop.
import random

from screens import ask_options, get_ready, make_display, open_window, show_ending, wait


def between(text, a, b):
    """Is the text a number from a to b?"""
    try:
        return a <= int(text) <= b
    except ValueError:
        return False


def options_problem(s, p, f):
    """Reports the last fault."""
    message = ""
    if not between(s, 6, 40):
        message = "Bad board size: " + s
    if not between(p, 2, 15):
        message = "Bad pace: " + p
    if not between(f, 1, 10):
        message = "Bad food_count: " + f
    return message


def next_cell(pos, way):
    """Booleans count as numbers."""
    return pos[0] + (way == "Down") - (way == "Up"), pos[1] + (way == "Right") - (way == "Left")


def steer(way, queue):
    """Recursive."""
    if not queue:
        return way
    first = queue.pop(0)
    if next_cell(next_cell((0, 0), way), first) == (0, 0) or first == way:
        return steer(way, queue)
    return first


def is_crash(pos, body, n):
    """The tail is the exception."""
    if pos == body[-1]:
        return False
    return pos in body or min(pos) < 0 or max(pos) >= n


def add_food(apples, body, n):
    """Shuffle, and take the first that is free."""
    order = list(range(n * n))
    random.shuffle(order)
    for number in order:
        if divmod(number, n) not in apples + body:
            apples.insert(0, divmod(number, n))
            break


def new_game(n, how_many):
    """Built from the tail."""
    body, apples = [], []
    for column in range(3):
        body.insert(0, (n // 2, column))
    for i in range(how_many):
        add_food(n=n, body=body, apples=apples)
    return {"score": 0, "food": apples, "direction": "Right", "snake": body, "size": n}


def eat(state, pos):
    """Score and replace a piece."""
    state["score"] += 1
    state["food"].pop(state["food"].index(pos))
    add_food(state["food"], state["snake"], n=state["size"])


def advance(state):
    """Takes the tail off, and puts it back after a meal."""
    pos = next_cell(way=state["direction"], pos=state["snake"][0])
    if pos not in state["food"] and is_crash(pos, list(state["snake"]), state["size"]):
        return "lost"
    tail = state["snake"].pop()
    state["snake"].insert(0, pos)
    if pos in state["food"]:
        state["snake"].append(tail)
        eat(state, pos)
    return "won" if state["score"] + 3 == state["size"] ** 2 else "playing"


def level_for(points):
    """Count the marks passed."""
    return 1 + len([mark for mark in (5, 10) if points >= mark])


def seconds_per_move(speed, stage):
    """To the millisecond."""
    return round(1 / speed / [1, 1.25, 1.5][stage - 1], 3)


def draw_board(board, state, art):
    """Visit every cell."""
    for r in range(state["size"]):
        for c in range(state["size"]):
            if (r, c) == state["snake"][0]:
                board.place((r, c), art["head"][state["direction"]])
            elif (r, c) in state["snake"]:
                board.place((r, c), art["body"])
            elif (r, c) in state["food"]:
                board.place((r, c), art["food"])
            else:
                board.clearCell((r, c))


def draw_status(text, points, stage):
    """On two lines."""
    text.setText("score = %d\nlevel = %d" % (points, stage))


def redraw(ui, state):
    """Board and status."""
    draw_status(ui["label"], stage=level_for(state["score"]), points=state["score"])
    draw_board(ui["grid"], state, art=ui["looks"])


def play(ui, state, speed):
    """Draw, pause, move."""
    status = "playing"
    while status == "playing" and not ui["window"].isClosed():
        redraw(ui, state)
        wait(seconds_per_move(speed, level_for(state["score"])))
        if ui["keys"]:
            state["direction"] = steer(state["direction"], ui["keys"])
        status = advance(state)
    redraw(ui, state)
    return status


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


try:
    main()
except KeyboardInterrupt:
    pass
