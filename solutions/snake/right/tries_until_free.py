def add_food(food, snake, size):
    # Tries random cells until one is free.
    if len(food) + len(snake) >= size * size:
        return
    while True:
        c = (random.randint(0, size - 1), random.randint(0, size - 1))
        if c not in food + snake:
            food.insert(0, c)
            return
