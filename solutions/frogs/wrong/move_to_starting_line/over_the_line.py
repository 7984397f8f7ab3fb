# It adds the radius.
# Says: too far below the line
def move_to_starting_line(frog_list, start, width):
    """Line up."""
    for index, frog in enumerate(frog_list):
        frog.move(width * (index + 1) / 5, start + RADIUS)
