# x never grows.
# Says: overlap
def move_to_starting_line(frog_list, start, width):
    """Line up."""
    for frog in frog_list:
        frog.move(width / 5, start - RADIUS)
