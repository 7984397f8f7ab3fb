"""expected.dat: what the solution drew in each public case, for machines that do not have it."""

import zlib
from bisect import bisect_left
from collections.abc import Collection, Mapping
from typing import Literal

import msgspec
from msgspec.structs import replace

from autograder.checks.expected import Trails
from autograder.checks.trail import Trail
from autograder.files.digests import checksum
from autograder.files.folders import read_folder
from autograder.model.lab import EXPECTED, Lab
from autograder.model.recording import Drawing, Event, Frame, Move, Put, Recording, SetWindow
from autograder.model.release import RELEASE

_MOST_BYTES = 2_000_000  # of one case, before compression


class _File(msgspec.Struct):
    format: Literal[1]
    checks: str  # the digest of the files that the pictures were made with
    cases: dict[str, msgspec.Raw]  # decoded only for a case that fails


def encode(lab: Lab, trails: Trails, files: Mapping[str, bytes]) -> bytes:
    """The file for a pack that has these files. Empty if the solution drew nothing."""
    cases = {}
    for case, loads in sorted(trails.items()):
        if any(type(event) is SetWindow for trail in loads for event in trail.recording.events):
            data = msgspec.json.encode([_pictures_only(trail) for trail in loads])
            if len(data) <= _MOST_BYTES:
                cases[case] = msgspec.Raw(data)
    if not cases:
        return b""
    return zlib.compress(msgspec.json.encode(_File(1, _checks_digest(lab, files), cases)), 9)


def read(lab: Lab, cases: Collection[str]) -> Trails:
    """Nothing if the file is missing or damaged, or was made for other checks."""
    try:
        data = zlib.decompress((lab.folder / EXPECTED).read_bytes())
        stored = msgspec.json.decode(data, type=_File)
        if stored.checks != _checks_digest(lab, read_folder(lab.folder)[0]):
            return {}
        return {
            case: msgspec.json.decode(stored.cases[case], type=list[Trail])
            for case in cases
            if case in stored.cases
        }
    except (OSError, ValueError, zlib.error, msgspec.DecodeError):
        return {}


def _checks_digest(lab: Lab, files: Mapping[str, bytes]) -> str:
    return checksum(
        {
            name: data.replace(b"\r\n", b"\n")  # git may change them
            for name, data in files.items()
            if lab.role_of(name) in ("checking", "given") and name != RELEASE
        }
    )


def _pictures_only(trail: Trail) -> Trail:
    """Without the terminal's text, the input, or the lines that drew things."""
    events = trail.recording.events
    kept = [at for at, event in enumerate(events) if isinstance(event, Drawing | Frame)]
    return Trail(
        Recording([_without_line(events[at]) for at in kept]),
        [bisect_left(kept, moment) for moment in trail.chances[:1]],
        [replace(found, moment=bisect_left(kept, found.moment)) for found in trail.milestones],
    )


def _without_line(event: Event) -> Event:
    if isinstance(event, Put):
        return replace(event, item=replace(event.item, line=0, tags=()))
    return replace(event, line=0) if isinstance(event, Move) else event
