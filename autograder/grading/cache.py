"""Keeps each Result under the digest of its work. Any of it may be lost or damaged at any time."""

import sys
import zlib
from collections.abc import Collection
from importlib.util import find_spec
from pathlib import Path

import msgspec
from msgspec.structs import replace

from autograder.files.atomic import write_file
from autograder.files.digests import checksum, digest
from autograder.files.folders import own_files
from autograder.files.out_folder import OWN
from autograder.model.lab import Lab
from autograder.model.result import Result
from autograder.report.thumbnails import result_thumbnail
from autograder.submissions.names import LIBRARIES


class Outcome(msgspec.Struct):
    """What a class's pages need of one Result: little enough to hold for everyone at once."""

    work: str  # its digest
    version: str  # of the lab and labkit
    is_confined: bool
    result: Result  # without its recordings
    thumbnail: str
    fingerprint: str  # of the whole Result


class _Entry(msgspec.Struct):
    outcome: Outcome
    whole: msgspec.Raw


class Cache:
    def __init__(self, out: Path, lab: Lab) -> None:
        self._folder, self._version = out / OWN / "results", _version_of(lab)

    def store(self, work: str, result: Result, is_confined: bool) -> Outcome:
        whole, thumbnail = msgspec.msgpack.encode(result), result_thumbnail(result)
        light = _without_recordings(result)
        outcome = Outcome(work, self._version, is_confined, light, thumbnail, digest(whole))
        entry = msgspec.msgpack.encode(_Entry(outcome, msgspec.Raw(whole)))
        write_file(self._folder / work, zlib.compress(entry, 1))
        return msgspec.msgpack.decode(entry, type=_Entry).outcome  # exactly as `load` will give it

    def load(self, work: str) -> Outcome | None:
        entry = self._read(work)
        return entry.outcome if entry else None

    def whole_result(self, outcome: Outcome) -> Result:
        """With its recordings, unless they have just been lost."""
        entry = self._read(outcome.work)
        return msgspec.msgpack.decode(entry.whole, type=Result) if entry else outcome.result

    def keep_only(self, works: Collection[str]) -> None:
        for path in self._folder.glob("*"):
            if path.name not in works:
                path.unlink()

    def _read(self, work: str) -> _Entry | None:
        try:  # zlib's own checksum finds any damage
            data = zlib.decompress((self._folder / work).read_bytes())
            entry = msgspec.msgpack.decode(data, type=_Entry)
        except (OSError, ValueError, zlib.error, msgspec.DecodeError):
            return None
        is_current = (entry.outcome.work, entry.outcome.version) == (work, self._version)
        return entry if is_current else None


def checks_digest(lab: Lab) -> str:
    """Of the instructor's files that scores depend on: not the handout or the sample answers."""
    files = own_files(lab.folder)
    files |= {f"/{name}": data for name, data in own_files(lab.solution_folder).items()}
    for name in list(files):
        role = lab.role_of(name)
        is_prose = role == "handout" and not name.endswith(".py")
        if is_prose or role == "by-product" or name.startswith(("/right/", "/wrong/")):
            del files[name]
    return checksum(files)


def _version_of(lab: Lab) -> str:
    """A digest of all that a Result depends on, apart from the student's work."""
    parts = [sys.version, checks_digest(lab)]
    for package in map(find_spec, ["autograder", *LIBRARIES]):
        assert package and package.origin
        path = Path(package.origin)
        is_folder = package.submodule_search_locations
        parts.append(checksum(own_files(path.parent)) if is_folder else digest(path.read_bytes()))
    return digest(" ".join(parts).encode())


def _without_recordings(result: Result) -> Result:
    steps = [
        replace(step, failures=[failure.in_words() for failure in step.failures])
        for step in result.steps
    ]
    problem = result.problem.in_words() if result.problem else None
    return replace(result, steps=steps, problem=problem, replay=None, expected=None)
