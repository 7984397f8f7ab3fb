# Says: [Wrong arguments]
def advance(game):
    # add_food is given the snake first.
    snake, food, size = game["snake"], game["food"], game["size"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, size):
        return "lost"
    snake.insert(0, head)
    if head in food:
        food.remove(head)
        game["score"] += 1
        add_food(snake, food, size)
    else:
        snake.pop()
    return "won" if len(snake) == size * size else "playing"
