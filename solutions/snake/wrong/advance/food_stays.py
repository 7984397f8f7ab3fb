# Says: It has an extra (2, 1)
def advance(game):
    # The eaten piece is not removed.
    snake, food, size = game["snake"], game["food"], game["size"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, size):
        return "lost"

    snake.insert(0, head)
    if head in food:
        game["score"] += 1
        add_food(food, snake, size)
    else:
        snake.pop()

    if len(snake) == size * size:
        return "won"
    return "playing"
