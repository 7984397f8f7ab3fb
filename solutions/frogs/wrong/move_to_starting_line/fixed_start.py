# It uses the constant in place of the parameter.
# Says: too far above the line
def move_to_starting_line(frog_list, start, width):
    """Line up."""
    for index, frog in enumerate(frog_list):
        frog.move(width * (index + 1) / 5, START - RADIUS)
