"""Better hints for the errors that have one usual cause in this lab."""

NOT_A_TEXT = {
    "This Frosty has nothing called": (
        'display["snowman"] is not a Text. Call its `setStage` with session["guess_image"].'
    ),
}
WRITING = {
    "a bytes-like object is required|not writable|FileNotFoundError": (
        'Open the file with "w": `json.dump` writes text. "rb" is only for `load_session`.'
    ),
}
READING = {
    "FileNotFoundError": (
        "Open `file_name`, the parameter, and not a fixed name such as SAVE_FILE. "
        "Ask `os.path.exists(file_name)` first."
    ),
    "UTF-8 BOM": 'Some editors put a mark at the start of a file. Open it with "rb" to allow that.',
    "(Unicode|JSON)DecodeError": (
        "Put the reading under `try:`, with `except ValueError:`. That catches both broken JSON "
        "and bytes that are not text. JSONDecodeError is only the first."
    ),
}
CHOOSING_A_WORD = {
    "'set' object is not subscriptable|(list|tuple|string) indices must be": (
        'WORDS is a dict, with a colon between a word and its hint: {"penguin": "a bird"}.'
    ),
}
