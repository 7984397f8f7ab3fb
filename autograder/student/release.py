"""A released lab: release.json, which travels in its folder, and the files that it lists."""

import hashlib
import re
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from autograder.checks import drawings
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab

RELEASE = "release.json"
LabName = Annotated[str, Meta(pattern=r"\A\w[\w-]*\Z")]
Moment = Annotated[datetime, Meta(tz=True)]
# Stays inside the lab's folder, and can be written on any system.
PORTABLE_PATH = r"""\A(?!.*(\A|/)[./])[^\\:*?"<>|\x00-\x1f]+\Z"""


class Release(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    lab: LabName
    course: str = ""
    exchange: str = ""  # the course's own folder in the exchange
    revision: int = 1
    time: Moment
    files: dict[Annotated[str, Meta(pattern=PORTABLE_PATH)], str]  # the digest of each


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def checksum(files: Mapping[str, bytes]) -> str:
    """One digest for a set of files: that of the list which sha256sum would print."""
    return digest("".join(f"{digest(files[name])}  {name}\n" for name in sorted(files)).encode())


def json_text(record: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(record)) + b"\n"


def release_in(folder: Path) -> Release | None:
    """None for a lab that was copied by hand."""
    path = folder / RELEASE
    try:
        return msgspec.json.decode(path.read_bytes(), type=Release) if path.is_file() else None
    except (msgspec.DecodeError, ValueError) as problem:
        raise LabkitError(
            f"{path} is damaged, or is from a newer labkit ({problem}). "
            "Run the newest pack's install.py, and then: labkit update PACK"
        ) from None


def release_if_sound(folder: Path) -> Release | None:
    """For those who are about to replace it."""
    try:
        return release_in(folder)
    except LabkitError:
        return None


def is_machinery(lab: Lab, name: str) -> bool:
    """Is this a file that checking depends on, and that is not the student's to change?"""
    fixed = (
        "lab.toml",
        RELEASE,
        drawings.FILE_NAME,
        lab.public_checks.name,
        lab.skeleton_copy.name,
    )
    return name in (*fixed, *lab.settings.given) or name.startswith("checks/")


def is_by_product(lab: Lab, name: str) -> bool:
    """Is this a file that playing, checking, updating or handing in leaves in a lab's folder?"""
    # It may be a browser's second copy, as "frogs-pack (1).zip", and it may have been unzipped.
    parcel = rf"{re.escape(lab.name)}-(pack|handin)[-\d ()]*(/|\.zip\Z)"
    endings = ("-handin.zip", "check-report.html", ".mine", ".new")
    is_parcel = bool(re.match(rf"feedback/|{parcel}", name))
    return name in lab.settings.saved or is_parcel or name.endswith(endings)
