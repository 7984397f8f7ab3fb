# Says: the tail is leaving
def advance(game):
    # Tests the body again, tail included.
    snake, food, size = game["snake"], game["food"], game["size"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, size) or head in snake:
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
