"""One reader for each platform's download. It takes the items whose names that platform made."""

from autograder.submissions.parcel import Item, Parcel
from autograder.submissions.platforms import (
    blackboard,
    brightspace,
    canvas,
    github,
    gradescope,
    moodle,
)

_READERS = (moodle, blackboard, brightspace, gradescope, github, canvas)  # the strictest first


def read_download(folder: Item) -> list[Parcel]:
    """By the reader that knows most of the names: a student can give one file any name."""
    items = folder.children()
    readings: list[list[Parcel]] = [reader.read(folder, items) for reader in _READERS]
    return max(readings, key=len)
