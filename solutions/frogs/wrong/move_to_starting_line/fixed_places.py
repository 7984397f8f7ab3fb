# The places suit one window only.
# Says: belly is not wholly inside
def move_to_starting_line(frog_list, start, width):
    """Line up."""
    for frog, x in zip(frog_list, [150, 300, 450, 600]):
        frog.move(x, start - RADIUS)
