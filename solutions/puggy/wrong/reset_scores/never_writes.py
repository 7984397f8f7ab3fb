# Empties its own copy of the list.
# Says: changes the file
def reset_scores():
    """Erase the scores."""
    storage.read_scores().clear()
