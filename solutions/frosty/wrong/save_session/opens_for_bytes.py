# Opens the file with "wb".
# Says: with "w"
def save_session(session: dict, file_name: str) -> None:
    """Write {"format": 1, "session": session} as JSON to that file, replacing what was there."""
    with open(file_name, "wb") as file:
        json.dump({"format": 1, "session": session}, file)
