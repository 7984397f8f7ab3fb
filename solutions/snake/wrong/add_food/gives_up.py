# Says: added to `food` to be 1, but it was 0
def add_food(food, snake, size):
    # Tries one cell, and adds nothing if that is taken.
    cell = (random.randrange(size), random.randrange(size))
    if cell not in snake and cell not in food:
        food.append(cell)
