"""Reads what an instructor hands out: a pack, zipped or not, or the course's exchange folder."""

import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from autograder.files.digests import digest
from autograder.model.errors import LabkitError
from autograder.model.layout import layout_in
from autograder.model.release import INSTALLER, KIT, RELEASE, Release, release_in

MOST_MB = 64


class Offer(Struct, frozen=True):
    """One lab in a pack."""

    folder: Path
    release: Release

    def files(self) -> dict[str, bytes]:
        """All of them, as released, or an error before anything is changed."""
        # The student may be working in this very folder, so their files come from the copies.
        modules = layout_in(self.folder).modules
        files = {}
        for name, expected in self.release.files.items():
            path = self.folder / ("skeleton.txt" if name == f"{self.release.lab}.py" else name)
            if name in modules:
                files[name] = modules[name].encode()
            else:
                files[name] = path.read_bytes() if path.is_file() else b""
            if digest(files[name]) != expected:
                raise LabkitError(
                    f"{self.release.lab}/{name} is not as your instructor released it, so I "
                    "changed nothing in that lab. Try again, or download the pack again."
                )
        return files


class Pack(Struct, frozen=True):
    offers: list[Offer]
    installer: Path | None


@contextmanager
def open_pack(path: Path) -> Iterator[Pack]:
    if path.is_dir():
        yield _read_folder(path, path)
    elif not path.exists():
        raise LabkitError(f"There is no {path}.")
    else:
        with tempfile.TemporaryDirectory() as scratch:
            _unzip(path, scratch)
            yield _read_folder(Path(scratch), path)


def _unzip(path: Path, scratch: str) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(entry.file_size + 4096 for entry in archive.infolist()) > MOST_MB << 20:
                raise LabkitError(f"{path} holds more than {MOST_MB} MB, so it is not a pack.")
            archive.extractall(scratch)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise LabkitError(f"{path} is not a whole zip file. Download it again.") from None


def _read_folder(folder: Path, shown: Path) -> Pack:
    # A lab itself, a pack, an exchange or a zip's top, a pack unzipped into a folder of its name.
    for pattern in ("", "outbound/*/", "*/", "*/*/"):
        labs = [path.parent for path in sorted(folder.glob(pattern + RELEASE))]
        if offers := [Offer(lab, release) for lab in labs if (release := release_in(lab))]:
            top = folder if pattern == "outbound/*/" else labs[0].parent
            is_whole = (top / INSTALLER).is_file() and (top / KIT).is_dir()
            return Pack(offers, top / INSTALLER if is_whole else None)
    courses = sorted(path.parent.name for path in folder.glob("*/outbound"))
    advice = f" Name your course's folder in it: {', '.join(courses)}." if courses else ""
    raise LabkitError(f"There is no released lab in {shown}.{advice}")
