"""Reads a folder of someone's work into memory, following no links."""

import os
import stat
from pathlib import Path

from autograder.model.errors import LabkitError

MOST_FILES = 2000
MOST_FILE_MB = 8
MOST_TOTAL_MB = 32
_CLUTTER = {"__pycache__", "__MACOSX", "node_modules", "Thumbs.db", "desktop.ini", "site-packages"}


def is_clutter(name: str) -> bool:
    """Is this the name of something that a tool or the system left behind?"""
    return name.startswith(".") or name in _CLUTTER or name.endswith(".pyc")


def read_plain_file(path: Path) -> bytes | None:
    """A regular file of at most MOST_FILE_MB; None for a link, a pipe or a larger file."""
    flags = [getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY")]
    facts = path.lstat()
    if not stat.S_ISREG(facts.st_mode) or facts.st_size > MOST_FILE_MB << 20:
        return None
    with open(os.open(path, sum(flags)), "rb") as file:
        return file.read(facts.st_size)


def read_folder(folder: Path) -> tuple[dict[str, bytes], list[str]]:
    """The files by relative path, and the paths of the links and large files left out."""
    files: dict[str, bytes] = {}
    left_out: list[str] = []
    pending, count, total = [folder], 0, 0
    while pending:
        for path in sorted(pending.pop().iterdir()):
            if is_clutter(path.name):
                continue
            count += 1
            name = os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace")
            if stat.S_ISDIR(path.lstat().st_mode):
                if not os.path.lexists(path / "pyvenv.cfg"):
                    pending.append(path)
            elif (data := read_plain_file(path)) is None:
                left_out.append(name)
            else:
                files[name] = data
                total += len(data)
            if count > MOST_FILES or total > MOST_TOTAL_MB << 20:
                raise LabkitError(
                    f"The folder {folder.name} holds more than {MOST_FILES} files or "
                    f"{MOST_TOTAL_MB} MB, which is the limit. Keep only the lab's files in it."
                )
    return files, left_out
