# Takes whatever JSON the file holds for a game.
# Says: is_saved_game
def load_session(file_name: str) -> dict | None:
    """Return the session that is saved in that file, or None if there is no such file."""
    if not os.path.exists(file_name):
        return None
    try:
        with open(file_name, "rb") as file:
            data = json.load(file)
    except ValueError:
        data = None
    if data is None:
        keep_damaged_file(file_name)
        return None
    return data["session"]
