# A helper has no docstring or comment.
# Says: There is none for `height_of`
def winner(frog_list):
    """Find."""
    return frog_list.index(max(frog_list, key=height_of)) + 1


def height_of(frog):
    return frog.getCenter().getY()
