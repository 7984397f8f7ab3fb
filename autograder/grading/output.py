"""The folder that results go to. labkit replaces or deletes only what it wrote there itself."""

import os
import re
import sys
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Literal

import msgspec

from autograder.model.errors import LabkitError
from autograder.report.files import write_file

OWN = ".labkit"
_MANIFEST = "contents.json"
_STEM = re.compile(r"[\w~-]+")


class _Manifest(msgspec.Struct):
    holds: str  # in words, such as "the grades of frogs"
    students: list[str] = []  # the stems of everyone who may have files here
    format: Literal[1] = 1


def is_report(folder: Path, out: Path | None) -> bool:
    """Is this folder among the submissions one for results, rather than a student's?"""
    with suppress(OSError):
        if _holds_results(folder):
            return True
        inside = [path for path in folder.iterdir() if not path.name.startswith(".")]
        leads_to_out = out is not None and out.is_relative_to(folder)
        return (leads_to_out or bool(inside)) and all(
            _holds_results(path) or (leads_to_out and is_report(path, out)) for path in inside
        )
    return False


def _holds_results(folder: Path) -> bool:
    # A student who recorded their own program may have left a manifest beside it.
    return (folder / OWN / _MANIFEST).exists() and not any(
        path.suffix in (".py", ".zip") for path in folder.iterdir()
    )


class Output:
    def __init__(self, folder: Path, manifest: _Manifest) -> None:
        self.folder, self._manifest = folder, manifest

    def expect(self, stems: Iterable[str]) -> None:
        """Call this before writing these students' files, so that even a killed run knows them."""
        self._save({*self._manifest.students, *stems})

    def keep_only(self, stems: Collection[str], patterns: Iterable[str]) -> None:
        """Delete everyone else's files: these patterns with {} for their stem."""
        for stem in set(self._manifest.students).difference(stems):
            for pattern in patterns if _STEM.fullmatch(stem) else ():
                for path in list(self.folder.glob(pattern.format(stem))):
                    with suppress(OSError):
                        path.rmdir() if path.is_dir() else path.unlink()
        self._save(stems)

    def _save(self, stems: Collection[str]) -> None:
        self._manifest.students = sorted(stems)
        write_file(self.folder / OWN / _MANIFEST, msgspec.json.encode(self._manifest))


@contextmanager
def claim(folder: Path, holds: str, patterns: Collection[str]) -> Iterator[Output]:
    """Take the folder for results whose names, at its top, match these patterns."""
    manifest = _read_manifest(folder)
    if manifest and manifest.holds != holds:
        raise LabkitError(f"{folder} holds {manifest.holds}. Give --out another folder.")
    taken = [] if manifest else [path for pattern in patterns for path in folder.glob(pattern)]
    if taken:
        raise LabkitError(
            f"labkit did not write {taken[0]}, and will not replace it. Give --out another folder."
        )
    try:
        (folder / OWN).mkdir(parents=True, exist_ok=True)
        lock = (folder / OWN / "lock").open("wb")
    except OSError as problem:
        raise LabkitError(f"I could not write in {folder}: {problem.strerror}.") from None
    with lock:
        _lock(lock, folder)
        output = Output(folder, _read_manifest(folder) or _Manifest(holds))
        output.expect([])
        try:
            yield output
        finally:
            _remove_drafts(folder)


def _read_manifest(folder: Path) -> _Manifest | None:
    try:
        return msgspec.json.decode((folder / OWN / _MANIFEST).read_bytes(), type=_Manifest)
    except (OSError, msgspec.DecodeError):
        return None


def _lock(file: IO[bytes], folder: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        for _ in range(20):  # the workers of a run that was just killed take a moment to go
            try:
                return fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(0.05)
            except OSError:
                return None  # some network file systems have no locks
        raise LabkitError(f"Another labkit is writing in {folder}. Wait until it has finished.")


def _remove_drafts(folder: Path) -> None:
    """A worker that is killed as it writes leaves the draft of a file."""
    draft = f".{'[0-9a-f]' * 16}.part"
    for place in ("", f"{OWN}/**/", "students/**/", "thumbnails/"):
        for path in folder.glob(place + draft):
            os.unlink(path)
