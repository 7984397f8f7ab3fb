# Says nothing of a damaged file, which the next save destroys.
# Says: kept under another name
def load_session(file_name: str) -> dict | None:
    """Return the session that is saved in that file, or None if there is no such file."""
    if not os.path.exists(file_name):
        return None
    try:
        with open(file_name, "rb") as file:
            data = json.load(file)
    except ValueError:
        data = None
    if not is_saved_game(data):
        return None
    return data["session"]
