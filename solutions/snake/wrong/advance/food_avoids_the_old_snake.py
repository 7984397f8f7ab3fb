# Says: the snake that `add_food` was given
def advance(game):
    # add_food is given the list from before the move.
    snake = game["snake"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, game["size"]):
        return "lost"
    game["snake"] = [head] + snake
    if head in game["food"]:
        game["food"].remove(head)
        game["score"] += 1
        add_food(game["food"], snake, game["size"])
    else:
        game["snake"].pop()
    if len(game["snake"]) == game["size"] * game["size"]:
        return "won"
    return "playing"
