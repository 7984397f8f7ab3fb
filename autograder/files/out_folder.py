"""The folder that results go to. labkit replaces or deletes only what it wrote there itself."""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec

from autograder.files.atomic import DRAFTS, write_file
from autograder.files.lock import locked
from autograder.model.errors import LabkitError

OWN = ".labkit"  # the folder that marks one of labkit's own results
RUN_FILES = ("replay.html", "scene.json", "window-[0-9]*.png", "animation.gif")  # of a recording
_MANIFEST = f"{OWN}/contents.json"
_STEM = re.compile(r"[\w~-]+")


class _Manifest(msgspec.Struct):
    holds: str  # in words, such as "the grades of frogs"
    students: list[str] = []  # the stems of everyone who may have files here
    format: Literal[1] = 1


class OutFolder:
    def __init__(self, path: Path, manifest: _Manifest) -> None:
        self.path, self._manifest = path, manifest

    def expect(self, stems: Iterable[str]) -> None:
        """Call this before writing these students' files, so that even a killed run knows them."""
        self._save({*self._manifest.students, *stems})

    def keep_only(self, stems: Collection[str], patterns: Iterable[str]) -> None:
        """Delete everyone else's files: these patterns with {} for their stem."""
        for stem in filter(_STEM.fullmatch, set(self._manifest.students).difference(stems)):
            for pattern in patterns:
                for path in list(self.path.glob(pattern.format(stem))):
                    with suppress(OSError):
                        path.rmdir() if path.is_dir() else path.unlink()
        self._save(stems)

    def _save(self, stems: Collection[str]) -> None:
        self._manifest.students = sorted(stems)
        write_file(self.path / _MANIFEST, msgspec.json.encode(self._manifest))


def is_recorded(file: Path) -> bool:
    """Did `labkit record` write this file?"""
    return any(file.match(pattern) for pattern in RUN_FILES) and (file.parent / OWN).is_dir()


@contextmanager
def claim(
    folder: Path, holds: str, patterns: Collection[str], is_ours: bool = False
) -> Iterator[OutFolder]:
    """Take the folder for results whose names, at its top, match these patterns.

    With `is_ours`, as in a course's reports/, nothing in it is anyone else's.
    """
    if not is_ours and not (folder / OWN).is_dir():
        for pattern in patterns:
            for path in folder.glob(pattern):
                raise LabkitError(
                    f"labkit did not write {path}, and will not replace it. "
                    "Give --out another folder."
                )
    with locked(folder / OWN):
        manifest = _Manifest(holds)
        if is_ours:
            manifest.students = [path.stem for path in folder.glob("*/*")]
        else:
            with suppress(OSError, ValueError, msgspec.DecodeError):
                manifest = msgspec.json.decode((folder / _MANIFEST).read_bytes(), type=_Manifest)
        if manifest.holds != holds:
            raise LabkitError(f"{folder} holds {manifest.holds}. Give --out another folder.")
        out = OutFolder(folder, manifest)
        out.expect([])
        try:
            yield out
        finally:
            for place in ("", f"{OWN}/**/", "students/**/", "thumbnails/"):
                for draft in folder.glob(place + DRAFTS):  # left by a worker that was killed
                    draft.unlink()
