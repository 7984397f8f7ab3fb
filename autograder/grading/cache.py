"""Keeps each student's result, with a key that changes when anything behind it does."""

import hashlib
import os
import sys
import zlib
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

import msgspec

from autograder.grading.names import LIBRARIES
from autograder.grading.output import OWN
from autograder.model.lab import Lab
from autograder.model.result import Result
from autograder.report.files import file_stem, write_file
from autograder.report.summary import Summary
from autograder.runner.folders import is_clutter

PATTERN = f"{OWN}/results/{{}}.msgpack"


class Entry(msgspec.Struct):
    key: str  # empty for a result that must not be used again
    summary: Summary
    packed: bytes
    format: Literal[1] = 1

    def result(self) -> Result:
        return msgspec.msgpack.decode(zlib.decompress(self.packed), type=Result)


def store(out: Path, student: str, key: str, summary: Summary, result: Result) -> None:
    entry = Entry(key, summary, zlib.compress(msgspec.msgpack.encode(result), 1))
    write_file(_path(out, student), msgspec.msgpack.encode(entry))


def load(out: Path, student: str) -> Entry | None:
    try:
        return msgspec.msgpack.decode(_path(out, student).read_bytes(), type=Entry)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def forget(out: Path, student: str) -> None:
    _path(out, student).unlink(missing_ok=True)


def _path(out: Path, student: str) -> Path:
    return out / PATTERN.format(file_stem(student))


def version_of(lab: Lab, confined: bool) -> str:
    """A digest of all that a grade depends on, apart from the student's work."""
    packages = filter(None, map(find_spec, ["autograder", *LIBRARIES]))
    places = [lab.folder, lab.solution_folder]
    for package in packages:
        places += map(Path, package.submodule_search_locations or [package.origin or ""])
    digest = hashlib.sha256(f"{sys.version} {confined}".encode())
    for place in places:
        for path in _files_in(place):
            digest.update(os.fsencode(path.relative_to(place)) + b"\0")
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _files_in(place: Path) -> Iterable[Path]:
    if place.is_file():
        yield place
    for folder, folders, files in os.walk(place):
        folders[:] = sorted(name for name in folders if not is_clutter(name))
        paths = (Path(folder, name) for name in sorted(files) if not is_clutter(name))
        yield from filter(Path.is_file, paths)
