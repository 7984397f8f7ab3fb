"""Given code: time stamps, and help with saved games. The handout says how to use it."""

import time
import zlib

_KEYS = {
    str: "secretWord secretWord_hint guess_secretWord guess_tracked guess_letter "
    "game_started game_lastGuess",
    int: "secretWord_len guess_count guess_count_wrong guess_image",
    list: "secretWord_array",
}
_TYPES = {key: kind for kind, keys in _KEYS.items() for key in keys.split()}


def time_now() -> str:
    """Return the date and time, such as "2025-01-31 19:30:05"."""
    return time.strftime("%Y-%m-%d %H:%M:%S")


def is_saved_game(data: object) -> bool:
    """Return whether data, read from a file, is {"format": 1, "session": a playable session}."""
    if not isinstance(data, dict) or data.get("format") != 1:
        return False
    session = data.get("session")
    if not isinstance(session, dict):
        return False
    if {key: type(value) for key, value in session.items()} != _TYPES:
        return False
    word, so_far = session["secretWord"], session["guess_secretWord"]
    return (
        word.isalpha()
        and word == word.lower()
        and session["secretWord_len"] == len(word) == len(so_far)
        and session["secretWord_array"] == [*word]
        and all(shown in ("_", letter) for shown, letter in zip(so_far, word, strict=True))
        and 0 <= session["guess_image"] <= 8
    )


def keep_damaged_file(file_name: str) -> None:
    """Copy a damaged file to a name that no save will replace, and tell the player."""
    with open(file_name, "rb") as file:
        contents = file.read()
    copy = f"{file_name}.damaged-{zlib.crc32(contents):08x}"
    with open(copy, "wb") as file:
        file.write(contents)
    print(f"{file_name} is damaged, so this is a new game. The old file is kept as {copy}.")
