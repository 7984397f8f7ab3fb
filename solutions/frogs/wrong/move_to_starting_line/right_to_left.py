# The order is backwards.
# Says: to be left of
def move_to_starting_line(frog_list, start, width):
    """Line up."""
    for index, frog in enumerate(frog_list):
        frog.move(width * (4 - index) / 5, start - RADIUS)
