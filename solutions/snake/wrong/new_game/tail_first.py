# Says: (5, 2), (5, 1), (5, 0)
def new_game(size, food_count):
    # The snake's list starts with its tail.
    row = size // 2
    snake = [(row, 0), (row, 1), (row, 2)]
    food = []
    for _ in range(food_count):
        add_food(food, snake, size)
    return {"size": size, "snake": snake, "direction": "Right", "food": food, "score": 0}
