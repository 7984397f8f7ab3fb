# It counts rounds and ignores the line.
# Says: never uses the value of its parameter `end`
def race(frog_list, end):
    """Race."""
    for round in range(10):
        for frog in frog_list:
            frog.move(0, random.randint(1, 10))
