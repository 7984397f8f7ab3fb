"""Reads zip files into memory, within the limits of a folder. Nothing is unpacked on disk."""

import os
import re
import stat
import unicodedata
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from autograder.model.errors import LabkitError
from autograder.runner.folders import MOST_FILE_MB, MOST_FILES, MOST_TOTAL_MB, is_clutter

_ENCRYPTED, _UTF8 = 0x1, 0x800
_LONGEST_NAME = 255


class Refused(LabkitError):
    """Work that is not read. The message follows the name of a file: "is damaged"."""


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def most_bytes(name: str) -> int:
    """A zip may be larger than other files: it often holds an editor's folders, which we skip."""
    return (MOST_TOTAL_MB if is_zip(name) else MOST_FILE_MB) << 20


def name_of(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8:  # Canvas and macOS write UTF-8 and do not say so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part != ".")


def escapes(name: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:/", name)) or ".." in name.split("/")


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise Refused("is damaged, or is not a zip file") from None


def open_download(path: Path) -> ZipFile:
    """A whole class's zip, whose index is read once by each process."""
    facts = path.stat()
    return _open(path, os.getpid(), facts.st_size, facts.st_mtime_ns)


@lru_cache(maxsize=1)
def _open(path: Path, *_key: int) -> ZipFile:
    return ZipFile(path)


def read_members(
    archive: ZipFile, members: Sequence[tuple[str, ZipInfo]]
) -> tuple[dict[str, bytes], list[str]]:
    """As `read_folder`, for these members under these names."""
    if any(escapes(name) for name, _ in members):
        raise Refused("names a file outside its own folder")
    venvs = {name.rpartition("/")[0] for name, _ in members if name.endswith("/pyvenv.cfg")}
    wanted = {
        "/".join(filter(None, name.split("/"))): member
        for name, member in members
        if name and not name_of(member).endswith("/") and not _is_skipped(name, venvs)
    }
    size = sum(member.file_size for member in wanted.values())
    if len(wanted) > MOST_FILES or size > MOST_TOTAL_MB << 20:
        raise Refused(f"holds more than {MOST_FILES} files or {MOST_TOTAL_MB} MB, the limit")
    files, left_out = {}, []
    for name, member in wanted.items():
        if member.flag_bits & _ENCRYPTED:
            raise Refused("needs a password")
        # Python unpacks the other methods with no bound on memory.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise Refused("is not compressed in the ordinary way (deflate)")
        if len(name.encode()) > _LONGEST_NAME:
            raise Refused(f"has a path longer than {_LONGEST_NAME} bytes, the limit")
        if not wanted.keys().isdisjoint(_folders_of(name)):
            raise Refused("has a file and a folder with the same name")
        if stat.S_ISLNK(member.external_attr >> 16) or member.file_size > most_bytes(name):
            left_out.append(name)
            continue
        with refusing_damage(), archive.open(member) as file:
            files[name] = file.read(member.file_size)
    return files, left_out


def _folders_of(name: str) -> Iterator[str]:
    return (name[: slash.start()] for slash in re.finditer("/", name[:_LONGEST_NAME]))


def _is_skipped(name: str, venvs: set[str]) -> bool:
    return any(map(is_clutter, name.split("/"))) or not venvs.isdisjoint(_folders_of(name))
