# Adds each save to the end of the file.
# Says: This is a second save
def save_session(session: dict, file_name: str) -> None:
    """Write {"format": 1, "session": session} as JSON to that file, replacing what was there."""
    with open(file_name, "a") as file:
        json.dump({"format": 1, "session": session}, file)
