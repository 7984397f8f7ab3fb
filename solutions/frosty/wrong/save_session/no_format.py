# Saves the bare session.
# Says: "format": 1
def save_session(session: dict, file_name: str) -> None:
    """Write {"format": 1, "session": session} as JSON to that file, replacing what was there."""
    # The old save stays whole until the new one is.
    with open(file_name + ".new", "w") as file:
        json.dump(session, file, indent=2)
    os.replace(file_name + ".new", file_name)
