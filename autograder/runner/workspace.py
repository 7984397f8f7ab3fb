"""The scratch folder: a copy of the submission that a student's process may do anything to."""

import errno
import itertools
import os
import stat
from pathlib import Path

WORK = "work"
BLOCK = 4096  # the least that a file or folder costs, which bounds their number too
# What a program can bring about in its own folder. Any other error is the machine's.
_PROGRAMS_DOING = (errno.ENOENT, errno.ENOTDIR, errno.EACCES, errno.ELOOP, errno.ENAMETOOLONG)
Listing = dict[str, tuple[int, int, int]]


class Workspace:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self._prefix = f"{scratch / WORK}{os.sep}"
        self._files: dict[str, bytes] = {}
        self._laid: Listing = {}
        self.size = 0  # of the files as they were laid out

    def lay_out(self, files: dict[str, bytes]) -> None:
        """Only while no student's process is alive."""
        erase(self.scratch)
        for name, data in files.items():
            path = self.scratch / WORK / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
            os.utime(path, (1e9, 1e9))  # so that any later write shows, however soon it comes
        self._files, self._laid = files, self._list(float("inf")) or {}
        self.size = _size_of(self._laid)

    def repairs(self, files: dict[str, bytes]) -> dict[str, bytes | None] | None:
        """What to write, or delete (None), to leave just these. None if it is more than data."""
        listing = self._list(self.size + (1 << 20))
        if listing is None:
            return None
        touched = {path for path, _ in listing.items() ^ self._laid.items()}
        if not all(path.startswith(self._prefix) for path in touched):
            return None
        names = {self._name(path) for path in touched}
        names |= {name for name, _ in files.items() ^ self._files.items()}
        modes = [it[path][2] for it in (listing, self._laid) for path in touched & it.keys()]
        if any(map(stat.S_ISDIR, modes)) or any(name.endswith(".py") for name in names):
            return None
        return {name: files.get(name) for name in names}

    def room_left(self, allowed: int) -> int | None:
        """How much more the program may write, or None if it has added more than `allowed`."""
        listing = self._list(self.size + allowed)
        return None if listing is None else self.size + allowed - _size_of(listing)

    def read(self, name: str) -> bytes | None:
        """A file that the program wrote. Links and pipes are not files."""
        path = self.scratch / WORK / name
        try:
            plain = path.resolve() == path and stat.S_ISREG(path.lstat().st_mode)
            return path.read_bytes() if plain else None
        except OSError as error:
            if error.errno not in _PROGRAMS_DOING:
                raise
            return None

    def files(self) -> dict[str, bytes]:
        """What the program's folder holds now. Only the files that it has written are read."""
        found = {}
        for path, facts in sorted((self._list(1 << 30) or {}).items()):
            if not stat.S_ISREG(facts[2]) or not path.startswith(self._prefix):
                continue
            name = self._name(path)
            data = self._files.get(name) if facts == self._laid.get(path) else self.read(name)
            if data is not None:
                found[name] = data
        return found

    def _name(self, path: str) -> str:
        return path.removeprefix(self._prefix).replace(os.sep, "/")

    def _list(self, most: float) -> Listing | None:
        """Size, time and mode by path; None if that adds up to too much or cannot be seen."""
        listing: Listing = {}
        pending = [str(self.scratch)]
        while pending:
            try:
                with os.scandir(pending.pop()) as entries:
                    for entry in entries:
                        facts = entry.stat(follow_symlinks=False)
                        if stat.S_ISDIR(facts.st_mode):
                            pending.append(entry.path)
                            listing[entry.path] = 0, 0, facts.st_mode
                        else:
                            listing[entry.path] = facts.st_size, facts.st_mtime_ns, facts.st_mode
                        most -= max(facts.st_size, BLOCK)
                        if most < 0:
                            return None
            except FileNotFoundError:
                continue  # the program is running, and has just removed it
            except OSError as error:
                if error.errno not in _PROGRAMS_DOING:
                    raise
                return None
        return listing


def _size_of(listing: Listing) -> int:
    return sum(max(size, BLOCK) for size, _, _ in listing.values())


def erase(scratch: Path) -> None:
    """Empty the folder. Subfolders are moved to its top first, so no depth is too much."""
    spare_names = (scratch / f"erased-{os.getpid()}-{number}" for number in itertools.count())
    pending = [scratch]
    while pending:
        folder = pending.pop()
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                os.chmod(entry.path, 0o700)
                spare = next(name for name in spare_names if not os.path.lexists(name))
                os.rename(entry.path, spare)
                pending.append(spare)
            else:
                os.unlink(entry.path)
        if folder != scratch:
            folder.rmdir()
