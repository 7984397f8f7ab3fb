"""Reads one handin from the exchange, where its owner may be changing it at this moment.

Everything is opened relative to an open folder and examined through its descriptor, so nothing
can be swapped for a link between looking and reading.
"""

import os
import stat
from datetime import datetime
from pathlib import Path

from autograder.model.errors import LabkitError
from autograder.runner.folders import MOST_FILE_MB, MOST_FILES, MOST_TOTAL_MB, is_clutter
from autograder.student.exchange import changed_at

_MOST_DEPTH, _MOST_PATH = 20, 500


class Arrival:
    """A handin's files, with who and when as the file system has them. May raise OSError."""

    def __init__(self, path: Path) -> None:
        self.files: dict[str, bytes] = {}
        self.left_out: list[str] = []
        self._count = self._size = 0
        top = _open(path, None)
        try:
            facts = os.fstat(top)
            if not stat.S_ISDIR(facts.st_mode):
                raise LabkitError("it is not a folder")
            self.uid = facts.st_uid
            self.time: datetime = changed_at(facts)  # of the last change to anything in it
            self._read_folder(top, "")
        finally:
            os.close(top)

    def _read_folder(self, folder: int, prefix: str) -> None:
        with os.scandir(folder) as entries:
            for entry in entries:
                self._count += 1
                name = prefix + os.fsencode(entry.name).decode(errors="replace")
                if self._count > MOST_FILES or self._size > MOST_TOTAL_MB << 20:
                    raise LabkitError(f"it has over {MOST_FILES} files or {MOST_TOTAL_MB} MB")
                if is_clutter(entry.name):
                    continue
                is_plain = entry.is_file(follow_symlinks=False)
                is_plain |= entry.is_dir(follow_symlinks=False) and name.count("/") < _MOST_DEPTH
                is_plain &= name == prefix + entry.name and len(name.encode()) <= _MOST_PATH
                if not (is_plain and self._read_entry(folder, entry.name, name)):
                    self.left_out.append(name)
        self.time = max(self.time, changed_at(os.fstat(folder)))

    def _read_entry(self, folder: int, entry: str, name: str) -> bool:
        opened = _open(entry, folder)
        try:
            facts = os.fstat(opened)
            if facts.st_uid != self.uid:  # a hard link to someone else's file
                return False
            if stat.S_ISDIR(facts.st_mode):
                self._read_folder(opened, f"{name}/")
                return True
            if not stat.S_ISREG(facts.st_mode) or facts.st_size > MOST_FILE_MB << 20:
                return False
            with open(opened, "rb", closefd=False) as file:
                self.files[name] = file.read(facts.st_size)
            self._size += facts.st_size
            self.time = max(self.time, changed_at(os.fstat(opened)))
            return True
        finally:
            os.close(opened)


def _open(name: Path | str, folder: int | None) -> int:
    return os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
