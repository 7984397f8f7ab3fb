"""Where one student's work lies, and its files once they are read."""

import hashlib
import io
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import msgspec
from msgspec import Struct, field

from autograder.grading import archives
from autograder.grading.archives import Refused
from autograder.grading.lms import Lms
from autograder.model.errors import LabkitError
from autograder.runner.folders import MOST_FILE_MB, MOST_FILES, MOST_TOTAL_MB, read_folder
from autograder.student.receipts import ENVELOPE

_MOST_ZIPS = 10
Part = tuple[str, str]  # a name in the submission ("" for its top), and a path or a zip's member


class Handin(Struct, frozen=True):
    """With no parts, a student who handed in nothing."""

    id: str
    name: str = ""
    remarks: tuple[str, ...] = ()  # for the instructor alone
    lms: Lms = ""
    parts: tuple[Part, ...] = ()
    download: Path | None = None  # the zip that the parts are members of
    unread: tuple[tuple[str, str], ...] = ()  # as Work.unread, from when the work was filed

    @classmethod
    def at(cls, path: Path, id: str, name: str = "", remarks: tuple[str, ...] = ()) -> "Handin":
        """The work in one folder, file or zip."""
        part = "" if path.is_dir() else path.name, str(path.absolute())
        return cls(id, name, remarks, parts=(part,))


class Work(Struct):
    files: dict[str, bytes] = field(default_factory=dict)  # a zip's lie in a folder of its name
    unread: dict[str, str] = field(default_factory=dict)  # a sentence of why, by name

    def digest(self) -> str:
        return hashlib.sha256(msgspec.msgpack.encode(self, order="sorted")).hexdigest()

    def add(self, folder: str, files: dict[str, bytes], left_out: list[str]) -> None:
        kept = {
            join(folder, name): data
            for name, data in files.items()
            if name.rpartition("/")[2] not in ENVELOPE
        }
        size = sum(len(data) for each in (self.files, kept) for data in each.values())
        if len(self.files) + len(kept) > MOST_FILES or size > MOST_TOTAL_MB << 20:
            raise Refused(f"takes the work past {MOST_FILES} files or {MOST_TOTAL_MB} MB")
        self.files |= kept
        for name in left_out:
            why = f"is a link, or not an ordinary file of at most {MOST_FILE_MB} MB"
            self.refuse(join(folder, name), why)

    def refuse(self, name: str, why: str) -> None:
        what = f"`{name}`" if name else "the submission"
        self.unread[name] = f"I did not read {what}: it {why}."

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            self.refuse(name, str(refusal))


def read_work(handin: Handin) -> Work:
    """Raises OSError where the fault is not the student's, such as a folder closed to us."""
    work = Work(unread=dict(handin.unread))
    if handin.download:
        archive = archives.open_download(handin.download)
        members = [(name, archive.getinfo(member)) for name, member in handin.parts]
        with work.reading(""):
            work.add("", *archives.read_members(archive, members))
    else:
        for name, path in handin.parts:
            with work.reading(name):
                _read_part(work, name, Path(path))
    for _ in range(_MOST_ZIPS):
        if not (name := min(filter(archives.is_zip, work.files), default="")):
            break
        with work.reading(name), archives.refusing_damage():
            archive = ZipFile(io.BytesIO(work.files.pop(name)))
            members = [(archives.name_of(member), member) for member in archive.infolist()]
            work.add(name, *archives.read_members(archive, members))
    for name in filter(archives.is_zip, work.files):
        work.refuse(name, f"comes after {_MOST_ZIPS} other zip files, the limit")
    return work


def _read_part(work: Work, name: str, path: Path) -> None:
    if not stat.S_ISDIR(path.lstat().st_mode):
        data = _read_file(path)
        work.add("", *(({}, [name]) if data is None else ({name: data}, [])))
        return
    try:
        files, left_out = read_folder(path)
    except LabkitError:
        raise Refused(f"holds more than {MOST_FILES} files or {MOST_TOTAL_MB} MB") from None
    large_zips = [each for each in left_out if archives.is_zip(each)][:_MOST_ZIPS]
    work.add(name, files, [each for each in left_out if each not in large_zips])
    for each in large_zips:
        with work.reading(join(name, each)):
            _read_part(work, join(name, each), path / each)


def _read_file(path: Path) -> bytes | None:
    facts = path.lstat()
    if not stat.S_ISREG(facts.st_mode):
        return None
    if facts.st_size > (most := archives.most_bytes(path.name)):
        raise Refused(f"is larger than {most >> 20} MB, the limit")
    flags = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
    with open(os.open(path, flags), "rb") as file:
        return file.read(facts.st_size)


def join(folder: str, name: str) -> str:
    return "/".join(filter(None, [folder, name]))
