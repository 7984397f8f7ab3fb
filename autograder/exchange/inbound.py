"""Reads the handins in the exchange, believing only the file system about who and when."""

import os
import re
from contextlib import suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from autograder.exchange.course_side import open_exchange
from autograder.exchange.student_side import changed_at
from autograder.files.folders import MOST_LISTED, list_folder, read_entries, walk
from autograder.files.names import as_text


class Inbound(NamedTuple):
    """One folder in inbound/."""

    path: Path
    name: str
    uid: int  # of its owner
    claimed_student: str  # these two are from its name, which anyone can choose
    claimed_stamp: str


def handins_in(folder: Path, lab: str) -> list[Inbound]:
    found = []
    for path in sorted((open_exchange(folder) / "inbound").iterdir()):
        # Two names that are not UTF-8 must stay two names.
        name = os.fsencode(path.name).decode(errors="backslashreplace")
        claims = re.fullmatch(rf"(.*)\+{re.escape(lab)}\+([^+]*)(\+.*)?", as_text(name), re.S)
        if claims:
            with suppress(FileNotFoundError):
                found.append(Inbound(path, name, path.lstat().st_uid, claims[1], claims[2]))
    return found


def read_handin(handin: Inbound) -> tuple[dict[str, bytes], list[str], datetime]:
    """Its files, the names left out, and its last change. May raise OSError."""
    if handin.path.is_symlink():
        raise OSError(0, "it is a link")
    files, left_out = read_entries(list_folder(handin.path, handin.uid))
    # The times are taken last, so that no change to what was read can escape them.
    inside = [facts for _, facts in islice(walk(handin.path), MOST_LISTED)]
    times = [changed_at(facts) for facts in inside if facts.st_uid == handin.uid]
    return files, sorted(left_out), max([*times, changed_at(handin.path.lstat())])
