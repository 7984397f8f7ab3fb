"""A released lab: release.json, which travels in its folder, and the files that it lists."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from autograder.model.errors import LabkitError

RELEASE = "release.json"
INSTALLER, KIT = "install.py", "kit"  # beside the labs, in a pack or the exchange
STUDENT_EDITION = "graphics-labkit-student"
DEFAULT_EXCHANGE = "exchange.txt"  # in the student edition of a course that has an exchange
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
    due: Moment | None = None  # the whole class's deadline; extensions stay with the instructor
    grace_minutes: int = 0
    files: dict[Annotated[str, Meta(pattern=PORTABLE_PATH)], str]  # the digest of each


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
