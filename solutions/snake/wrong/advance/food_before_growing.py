# Says: under the snake
def advance(game):
    # New food is placed while the new head's cell still looks free.
    snake, food, size = game["snake"], game["food"], game["size"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, size):
        return "lost"
    if head in food:
        food.remove(head)
        game["score"] += 1
        add_food(food, snake, size)
    else:
        snake.pop()
    snake.insert(0, head)
    return "won" if len(snake) == size * size else "playing"
