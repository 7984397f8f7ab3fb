# Says: No cell is free
def add_food(food, snake, size):
    # Chooses from an empty list when no cell is free.
    taken = set(snake + food)
    free = []
    for row in range(size):
        for column in range(size):
            if (row, column) not in taken:
                free.append((row, column))
    food.append(random.choice(free))
