"""The files and folders of a download, on the disk or in its zip, before they are read."""

import os
from collections import defaultdict
from datetime import datetime, timezone
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from autograder.files import archives
from autograder.files.folders import Entry, Unreadable, file_entry, list_folder
from autograder.files.names import as_text, is_clutter
from autograder.submissions.arrival import Arrival
from autograder.submissions.work import Work, read_work


class Item(NamedTuple):
    """A file or a folder."""

    name: str
    is_folder: bool
    path: Path  # its own, or that of the zip which holds it
    member: str | None = None  # its path in that zip; empty for the zip's top

    @classmethod
    def at(cls, path: Path) -> "Item":
        return cls(as_text(path.name), path.is_dir() and not path.is_symlink(), path)

    def children(self) -> list["Item"]:
        """What a folder holds, without clutter."""
        if self.member is None:
            inside = [Item.at(path) for path in sorted(self.path.iterdir())]
        else:
            inside = sorted(_open(self.path).folders[self.member])
        return [item for item in inside if not is_clutter(item.name)]

    def entries(self, name: str) -> list[Entry]:
        """This file under this name, or a folder's files under it."""
        prefix = f"{name}/" if name else ""
        if self.member is not None:
            download = _open(self.path)
            members = {name: download.files[self.member]} if not self.is_folder else {}
            for inner, member in download.below(self):
                members[prefix + inner] = member
            return archives.zip_entries(download.archive, members)
        if not self.is_folder:
            return [file_entry(self.path, name or self.name)]
        return [entry._replace(name=prefix + entry.name) for entry in list_folder(self.path)]

    def read(self, most_mb: int = 1) -> bytes:
        """A small file's contents; nothing if it cannot be read."""
        try:
            entries = [] if self.is_folder else self.entries(self.name)
            return entries[0].read() if entries and entries[0].size <= most_mb << 20 else b""
        except Unreadable:
            return b""

    def zipped_at(self) -> float | None:
        """The latest time that the zip itself records for it, which copying does not change."""
        if self.member is None:
            return None
        download = _open(self.path)
        members = [member for _, member in download.below(self)] or [download.files[self.member]]
        try:
            return datetime(
                *max(member.date_time for member in members), 0, timezone.utc
            ).timestamp()
        except ValueError:
            return None


class Parcel(NamedTuple):
    """An arrival whose work has not been read."""

    arrival: Arrival
    parts: tuple[tuple[str, Item], ...]  # each under the name that it has in the work

    def read(self) -> Work:
        try:
            return read_work(entry for name, item in self.parts for entry in item.entries(name))
        except OSError as problem:
            return Work(unread={"": f"I could not read the submission: {problem.strerror}."})


class _Zip:
    def __init__(self, path: Path) -> None:
        with archives.reporting_damage():
            self.archive = ZipFile(path)
        self.files: dict[str, ZipInfo] = {}
        self.folders: dict[str, set[Item]] = defaultdict(set)
        for member in self.archive.infolist():
            name = archives.name_of(member)
            if name and not member.filename.endswith(("/", "\\")):
                self.files[name], is_folder = member, False
                while name:
                    folder, _, last = name.rpartition("/")
                    self.folders[folder].add(Item(last, is_folder, path, name))
                    name, is_folder = folder, True

    def below(self, top: Item) -> list[tuple[str, ZipInfo]]:
        """The files in a folder, at any depth, by their paths in it."""
        found, pending = [], [top] if top.is_folder else []
        while pending:
            for item in sorted(self.folders[pending.pop().member or ""]):
                path = item.member or ""
                if item.is_folder:
                    pending.append(item)
                else:
                    found.append((path.removeprefix(f"{top.member}/"), self.files[path]))
        return found


def _open(path: Path) -> _Zip:
    """A download's index is read once by each process, since they cannot share an open file."""
    facts = path.stat()
    return _open_once(path, os.getpid(), facts.st_size, facts.st_mtime_ns)


@lru_cache(maxsize=4)
def _open_once(path: Path, *_key: int) -> _Zip:
    return _Zip(path)
