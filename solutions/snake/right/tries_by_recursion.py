def add_food(food, snake, size):
    # Calls itself until it hits a free cell.
    if len(food) + len(snake) == size * size:
        return
    c = (random.randrange(size), random.randrange(size))
    if c in food + snake:
        add_food(food, snake, size)
    else:
        food.append(c)
