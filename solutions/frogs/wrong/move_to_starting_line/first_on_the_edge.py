# The first frog stays at x = 0.
# Says: frog 1's belly
def move_to_starting_line(frog_list, start, width):
    """Line up."""
    for index, frog in enumerate(frog_list):
        frog.move(index * width / 4, start - RADIUS)
