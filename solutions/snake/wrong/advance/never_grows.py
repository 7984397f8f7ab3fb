# Says: It is too short
def advance(game):
    # The tail comes off even after a meal.
    snake, food, size = game["snake"], game["food"], game["size"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, size):
        return "lost"

    snake.insert(0, head)
    if head in food:
        food.remove(head)
        game["score"] += 1
        add_food(food, snake, size)
    snake.pop()

    if len(snake) == size * size:
        return "won"
    return "playing"
