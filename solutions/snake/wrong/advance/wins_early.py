# Says: 'playing', but it was 'won'
def advance(game):
    # Counts food as part of a full board.
    snake, food, size = game["snake"], game["food"], game["size"]
    head = next_cell(snake[0], game["direction"])
    if is_crash(head, snake, size):
        return "lost"

    snake.insert(0, head)
    if head in food:
        food.remove(head)
        game["score"] += 1
        add_food(food, snake, size)
    else:
        snake.pop()

    if len(snake) + len(food) == size * size:
        return "won"
    return "playing"
