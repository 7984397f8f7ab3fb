# The places suit one window only.
# Says: to lie between x = 0
def move_to_starting_line(frog_list, start, width):
    """Line up."""
    for frog, x in zip(frog_list, [150, 300, 450, 600]):
        frog.move(x, start - RADIUS)
