"""The files that travel with a handin and are no part of the work."""

from contextlib import suppress
from datetime import datetime, timezone
from typing import Literal

import msgspec

from autograder.model.release import Moment

CONTENTS, TIMESTAMP, SECRET = "handin.json", "timestamp.txt", "submission_secret.txt"
ENVELOPE = (CONTENTS, TIMESTAMP, SECRET)
STAMP = "%Y-%m-%d %H:%M:%S.%f UTC"  # nbgrader's


class Contents(msgspec.Struct, kw_only=True):
    """handin.json. Nothing in it is proof: the student wrote it."""

    format: Literal[1] = 1
    lab: str
    course: str
    time: Moment
    checksum: str
    files: list[str]


def read_contents(data: bytes) -> Contents | None:
    try:
        return msgspec.json.decode(data, type=Contents)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None


def parse_stamp(text: str) -> datetime | None:
    for form in ("%Y-%m-%d %H:%M:%S.%f", "%Y-%m-%d %H:%M:%S"):
        with suppress(ValueError):
            moment = datetime.strptime(text.strip().removesuffix(" UTC"), form)
            return moment.replace(tzinfo=timezone.utc)
    return None
