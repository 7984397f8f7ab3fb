# Says: food already
def add_food(food, snake, size):
    # Only the snake is avoided.
    taken = set(snake)
    free = []
    for row in range(size):
        for column in range(size):
            if (row, column) not in taken:
                free.append((row, column))
    if len(free) > 0:
        food.append(random.choice(free))
