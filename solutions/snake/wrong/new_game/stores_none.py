# Says: a list as food, not None
def new_game(size, food_count):
    # Stores what add_food returns.
    row = size // 2
    snake = [(row, 2), (row, 1), (row, 0)]
    food = []
    for _ in range(food_count):
        food = add_food(food, snake, size)
    return {"size": size, "snake": snake, "direction": "Right", "food": food, "score": 0}
