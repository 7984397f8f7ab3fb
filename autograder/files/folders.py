"""Reads someone's files into memory, within limits, following no links."""

import os
import stat
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from autograder.files.names import as_text, is_clutter
from autograder.model.errors import LabkitError

MOST_FILES = 2000
MOST_FILE_MB = 8
MOST_TOTAL_MB = 32
MOST_LISTED = 20_000
LONGEST_PATH = 255
NO_ROOM = f"is past the limit of {MOST_FILES} files or {MOST_TOTAL_MB} MB"
NOT_PLAIN = "is a link, or is not an ordinary file"


class Unreadable(LabkitError):
    """A file that is left out. The message follows its name: "is damaged"."""


class Entry(NamedTuple):
    """A file in a folder or an archive, not yet read."""

    name: str  # with forward slashes
    size: int
    read: Callable[[], bytes]  # may raise Unreadable
    most_mb: int = MOST_FILE_MB


def walk(folder: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """All that is inside but clutter, nearest first. A folder that is closed counts as a file."""
    pending = deque([folder])
    while pending:
        paths = sorted(pending.popleft().iterdir())
        in_environment = any(path.name == "pyvenv.cfg" for path in paths)
        for path in paths:
            if not is_clutter(path.name, in_environment):
                facts = path.lstat()
                if stat.S_ISDIR(facts.st_mode) and _can_enter(path, folder):
                    pending.append(path)
                yield path, facts


def list_folder(folder: Path, owner: int | None = None) -> list[Entry]:
    """With `owner`, another user's file is not read: the folder may be changing as we look."""
    entries = []
    for path, facts in islice(walk(folder), MOST_LISTED):
        if not (stat.S_ISDIR(facts.st_mode) and _can_enter(path, folder)):
            name = as_text(path.relative_to(folder).as_posix())
            entries.append(Entry(name, facts.st_size, partial(_read, path, facts.st_size, owner)))
    return entries


def file_entry(path: Path, name: str) -> Entry:
    size = path.lstat().st_size
    return Entry(name, size, partial(_read, path, size, None))


def read_entries(entries: Iterable[Entry]) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files that fit, and why each other one was left out. Code and small files go first."""
    files: dict[str, bytes] = {}
    left_out: dict[str, str] = {}
    room = MOST_TOTAL_MB << 20
    for entry in sorted(entries, key=lambda entry: (".py" not in entry.name.lower(), entry.size)):
        try:
            if entry.size > entry.most_mb << 20:
                raise Unreadable(f"is larger than {entry.most_mb} MB, the limit")
            if len(entry.name.encode()) > LONGEST_PATH:
                raise Unreadable(f"has a path longer than {LONGEST_PATH} bytes, the limit")
            if len(files) == MOST_FILES or entry.size > room:
                raise Unreadable(NO_ROOM)
            files[entry.name] = entry.read()
            room -= entry.size
        except Unreadable as problem:
            left_out[entry.name] = str(problem)
    return dict(sorted(files.items())), left_out


def read_folder(folder: Path) -> tuple[dict[str, bytes], dict[str, str]]:
    """As `read_entries`, for a folder of one's own, which is refused if it holds too much."""
    files, left_out = read_entries(list_folder(folder))
    if NO_ROOM in left_out.values():
        raise LabkitError(
            f"The folder {folder.name} holds more than {MOST_FILES} files or "
            f"{MOST_TOTAL_MB} MB, which is the limit. Keep only the lab's files in it."
        )
    return files, left_out


def own_files(folder: Path) -> dict[str, bytes]:
    """Every file of a package or a lab, whatever its size, by its path in the folder."""
    paths = [path for path, _ in walk(folder) if path.is_file()]
    return {as_text(path.relative_to(folder).as_posix()): path.read_bytes() for path in paths}


def _can_enter(path: Path, top: Path) -> bool:
    is_short = len(os.fsencode(path.relative_to(top))) <= LONGEST_PATH
    return is_short and os.access(path, os.R_OK | os.X_OK)


def _read(path: Path, size: int, owner: int | None) -> bytes:
    flags = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
    try:
        if not stat.S_ISREG(path.lstat().st_mode):
            raise Unreadable(NOT_PLAIN)
        with open(os.open(path, flags), "rb") as file:
            facts = os.fstat(file.fileno())
            if not stat.S_ISREG(facts.st_mode) or owner not in (None, facts.st_uid):
                raise Unreadable("belongs to another user")
            return file.read(size)
    except OSError as problem:
        raise Unreadable(f"could not be opened: {problem.strerror}") from None
