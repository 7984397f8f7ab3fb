# Says: size // 2
def new_game(size, food_count):
    # round(3.5) is 4.
    row = round(size / 2)
    snake = [(row, 2), (row, 1), (row, 0)]
    food = []
    for i in range(food_count):
        add_food(food, snake, size)
    return {"size": size, "snake": snake, "direction": "Right", "food": food, "score": 0}
