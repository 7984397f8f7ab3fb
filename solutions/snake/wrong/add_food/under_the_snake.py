# Says: under the snake
def add_food(food, snake, size):
    # Only other food is avoided.
    taken = set(food)
    free = []
    for row in range(size):
        for column in range(size):
            if (row, column) not in taken:
                free.append((row, column))
    if len(free) > 0:
        food.append(random.choice(free))
