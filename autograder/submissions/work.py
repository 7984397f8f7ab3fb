"""One piece of work: its files in memory, with any archives among them opened."""

from collections import deque
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import partial
from pathlib import PurePosixPath

import msgspec

from autograder.files.archives import is_archive, list_archive
from autograder.files.digests import digest
from autograder.files.folders import MOST_TOTAL_MB, Entry, Unreadable, read_entries
from autograder.model.envelope import CONTENTS, ENVELOPE, read_contents

MOST_ARCHIVES = 10
MOST_ARCHIVE_MB = 256  # in all: an archive may hold a video or an editor's folders, which we skip


class Work(msgspec.Struct):
    files: dict[str, bytes] = {}  # an archive's lie in a folder of its name
    unread: dict[str, str] = {}  # a sentence of why, by name
    made: datetime | None = None  # when `labkit handin` wrapped it up, by the student's clock

    def digest(self) -> str:
        contents = {"files": self.files, "unread": self.unread}
        return digest(msgspec.msgpack.encode(contents, order="sorted"))

    def is_blank(self) -> bool:
        """Is there nothing in it but empty files and comments?"""
        lines = (line.strip() for data in self.files.values() for line in data.splitlines())
        return not self.unread and all(line.startswith(b"#") for line in lines if line)


def work_of(files: Mapping[str, bytes]) -> Work:
    return read_work(Entry(name, len(data), partial(bytes, data)) for name, data in files.items())


def read_work(entries: Iterable[Entry]) -> Work:
    """Read all that can be read. One file that cannot be costs no other."""
    entries, archives, left_out = _open_archives(entries)
    files, unreadable = read_entries(entries)
    left_out |= unreadable
    # An archive that gave nothing is kept as it is, for a person to open.
    closed = [
        archive._replace(most_mb=MOST_TOTAL_MB)
        for archive in archives
        if _has_inside(left_out, archive.name) and not _has_inside(files, archive.name)
    ]
    if closed:
        files = read_entries([*entries, *closed])[0]
    unread = {name: f"I did not read `{name}`: it {why}." for name, why in left_out.items()}
    return Work(_storable(files), unread, _time_made(files))


def _open_archives(entries: Iterable[Entry]) -> tuple[list[Entry], list[Entry], dict[str, str]]:
    """The plain files, the archives that were tried, and why some could not be opened."""
    plain, left_out = [], {}
    archives: list[Entry] = []
    pending, room = deque(entries), MOST_ARCHIVE_MB << 20
    while pending:
        entry = pending.popleft()
        if not is_archive(entry.name):
            plain.append(entry)
            continue
        try:
            if len(archives) == MOST_ARCHIVES or entry.size > room:
                raise Unreadable(
                    f"is past the limit of {MOST_ARCHIVES} archives or {MOST_ARCHIVE_MB} MB"
                )
            archives.append(entry)
            inside, size = list_archive(entry.name, entry.read(), room)
        except Unreadable as problem:
            left_out[entry.name] = str(problem)
        else:
            room -= size
            pending += [file._replace(name=f"{entry.name}/{file.name}") for file in inside]
    return plain, archives, left_out


def _has_inside(names: Iterable[str], archive: str) -> bool:
    return any(f"{name}/".startswith(f"{archive}/") for name in names)


def _storable(files: dict[str, bytes]) -> dict[str, bytes]:
    """Without the envelope, and with names that any disk can hold side by side."""
    taken = {str(folder) for name in files for folder in PurePosixPath(name.lower()).parents}
    stored = {}
    for name in sorted(files, reverse=True):  # frogs.py keeps its name, rather than Frogs.py
        path, free, number = PurePosixPath(name), name, 1
        while free.lower() in taken:
            number += 1
            free = str(path.with_name(f"{path.stem} ({number}){path.suffix}"))
        taken.add(free.lower())
        if set(ENVELOPE).isdisjoint(path.parts):
            stored[free] = files[name]
    return dict(sorted(stored.items()))


def _time_made(files: dict[str, bytes]) -> datetime | None:
    """Only if the handin is all that there is: an old one may lie beside newer files."""
    for name, data in files.items():
        folder = name.removesuffix(CONTENTS)
        if folder != name and all(other.startswith(folder) for other in files):
            contents = read_contents(data)
            return contents.time if contents else None
    return None
