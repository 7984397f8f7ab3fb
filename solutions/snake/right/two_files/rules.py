import random

ROWS = {"Up": -1, "Down": 1}
COLUMNS = {"Left": -1, "Right": 1}


def next_cell(cell, direction):
    """One step."""
    return (cell[0] + ROWS.get(direction, 0), cell[1] + COLUMNS.get(direction, 0))


def is_crash(cell, snake, size):
    """A wall, or the body."""
    inside = cell[0] in range(size) and cell[1] in range(size)
    return not inside or (cell in snake and cell != snake[len(snake) - 1])


def add_food(food, snake, size):
    """Tries cells until one is free."""
    before = len(food)
    while len(food) == before and len(food + snake) < size**2:
        cell = (int(random.random() * size), int(random.random() * size))
        if cell not in food + snake:
            food.append(cell)


def advance(game):
    """One move."""
    new_head = next_cell(game["snake"][0], game["direction"])
    crashed = is_crash(new_head, game["snake"], game["size"])
    if not crashed:
        game["snake"] = [new_head] + game["snake"]
        if game["food"].count(new_head) == 0:
            game["snake"] = game["snake"][:-1]
        else:
            game["food"].remove(new_head)
            game["score"] += 1
            add_food(game["food"], game["snake"], game["size"])
    full = len(game["snake"]) == game["size"] ** 2
    return "lost" if crashed else "won" if full else "playing"
