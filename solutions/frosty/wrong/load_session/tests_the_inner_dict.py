# Gives is_saved_game only the session.
# Says: `is_saved_game` takes all that is in the file
def load_session(file_name: str) -> dict | None:
    """Return the session that is saved in that file, or None if there is no such file."""
    if not os.path.exists(file_name):
        return None
    try:
        with open(file_name, "rb") as file:
            data = json.load(file)
    except ValueError:
        keep_damaged_file(file_name)
        return None
    if not is_saved_game(data["session"]):
        keep_damaged_file(file_name)
        return None
    return data["session"]
