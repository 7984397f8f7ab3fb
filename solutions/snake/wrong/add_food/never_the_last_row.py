# Says: never chose
def add_food(food, snake, size):
    # The last row never gets food.
    taken = set(snake + food)
    free = []
    for row in range(size - 1):
        for column in range(size):
            if (row, column) not in taken:
                free.append((row, column))
    if len(free) > 0:
        food.append(random.choice(free))
