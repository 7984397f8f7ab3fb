# The first frog ends up on the right.
# Says: frog_list to stay as it was
def move_to_starting_line(frog_list, start, width):
    """Line up."""
    frog_list.reverse()
    for index, frog in enumerate(frog_list):
        frog.move(width * (index + 1) / 5, start - RADIUS)
