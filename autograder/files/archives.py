"""Lists zip and tar files in memory, and writes zips. Nothing is unpacked on the disk."""

import bz2
import gzip
import io
import lzma
import stat
import tarfile
import time
import unicodedata
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from autograder.files.folders import MOST_LISTED, NOT_PLAIN, Entry, Unreadable
from autograder.files.names import as_text, is_clutter

_ENCRYPTED, _UTF8 = 0x1, 0x800
_TAR_OPENERS: dict[str, Callable[[Any], Any]] = {
    ".tar": lambda file: file,
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_DAMAGE = (
    BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError,
    NotImplementedError, OverflowError, RecursionError,
)  # fmt: skip


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_archive(name: str) -> bool:
    """Also the kinds that cannot be opened here."""
    return name.lower().endswith((".zip", ".rar", ".7z", ".zst", *_TAR_OPENERS))


def zip_of(files: Mapping[str, bytes], executable: Collection[str] = ()) -> bytes:
    archive = io.BytesIO()
    with ZipFile(archive, "w") as writer:
        for name, data in files.items():
            member = ZipInfo(name, time.localtime()[:6])
            member.external_attr = (0o100755 if name in executable else 0o100644) << 16
            writer.writestr(member, data, ZIP_DEFLATED)
    return archive.getvalue()


@contextmanager
def reporting_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE:
        raise Unreadable("is damaged, or is not what its name says") from None


def list_archive(name: str, data: bytes, room: int) -> tuple[list[Entry], int]:
    """Its files, and the bytes of memory that they hold, at most `room`. May raise Unreadable."""
    opener = _TAR_OPENERS.get(PurePosixPath(name.lower()).suffix)
    with reporting_damage():
        if is_zip(name):
            archive = ZipFile(io.BytesIO(data))
            members = {name_of(member): member for member in archive.infolist()}
            return zip_entries(archive, members), len(data)
        if not opener:
            raise Unreadable("is a kind of archive that I cannot open")
        data = opener(io.BytesIO(data)).read(room + 1)
        if len(data) > room:
            raise Unreadable("is too large to unpack")
        tar = tarfile.TarFile(fileobj=io.BytesIO(data))
        entries = [
            Entry(_tidy(as_text(member.name)), member.size, partial(_read_tar, tar, member))
            for member in islice(tar, MOST_LISTED)
            if not member.isdir()
        ]
        return _without_clutter(entries), len(data)


def zip_entries(archive: ZipFile, members: Mapping[str, ZipInfo]) -> list[Entry]:
    """These members of a zip, under these names."""
    entries = [
        Entry(name, member.file_size, partial(_read_zip, archive, member))
        for name, member in members.items()
        if not member.filename.endswith(("/", "\\"))
    ]
    return _without_clutter(entries)


def name_of(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8:  # Canvas and macOS write UTF-8 and do not say so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return _tidy(unicodedata.normalize("NFC", name))


def _tidy(name: str) -> str:
    """A path that stays inside the archive's own folder, whatever it tried."""
    parts = name.replace("\\", "/").replace(":", "").replace("\0", "").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))


def _without_clutter(entries: list[Entry]) -> list[Entry]:
    names = {entry.name for entry in entries}

    def is_wanted(name: str) -> bool:
        folder = ""
        for part in name.split("/", 100):
            if is_clutter(part, in_environment=f"{folder}pyvenv.cfg" in names):
                return False
            folder += f"{part}/"
        return bool(name)

    return [entry for entry in entries if is_wanted(entry.name)][:MOST_LISTED]


def _read_zip(archive: ZipFile, member: ZipInfo) -> bytes:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("needs a password")
    if stat.S_ISLNK(member.external_attr >> 16):
        raise Unreadable(NOT_PLAIN)
    # Python unpacks the other methods with no bound on memory.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise Unreadable("is not compressed in the ordinary way (deflate)")
    with reporting_damage(), archive.open(member) as file:
        return file.read(member.file_size)


def _read_tar(tar: tarfile.TarFile, member: tarfile.TarInfo) -> bytes:
    with reporting_damage():
        file = tar.extractfile(member) if member.isfile() else None
        if not file:
            raise Unreadable(NOT_PLAIN)
        return file.read()
