# Says: on a crowded board
def add_food(food, snake, size):
    # On a big, crowded board, 100 tries can all miss.
    for i in range(100):
        c = (random.randrange(size), random.randrange(size))
        if c not in food + snake:
            food.append(c)
            return
