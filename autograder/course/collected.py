"""The course's record of what was collected: every version, and which one counts."""

import os
from datetime import datetime, timezone
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from autograder.course.course import Course
from autograder.model.errors import LabkitError
from autograder.report.files import write_file
from autograder.student.exchange import STAMP, TIMESTAMP
from autograder.student.release import Moment, json_text

_HISTORY = "handins.json"


class Version(Struct, kw_only=True):
    source: str  # its name in the exchange
    uid: int
    time: Moment
    checksum: str
    secret: bytes
    is_whole: bool  # False if `nbgrader submit` was cut short
    remarks: list[str]

    @property
    def folder_name(self) -> str:
        return f"{self.time:%Y%m%d-%H%M%S-%f}-{self.checksum[:8]}"


class History(Struct):
    """One student's handins of one lab."""

    format: Literal[1] = 1
    versions: list[Version] = []  # oldest first
    current: str = ""  # the folder_name of the one in submitted/
    seen: list[str] = []  # their names in the exchange, even of those that could not be read
    remarks: list[str] = []  # as of the last collect


def archive(course: Course, lab: str, student: str) -> Path:
    return course.folder / "collected" / student / lab


def set_aside(course: Course, lab: str, work: Path, student: str) -> None:
    """Move a folder of submitted/, if there is one, into this student's archive."""
    if work.exists():
        (kept := archive(course, lab, student)).mkdir(parents=True, exist_ok=True)
        work.rename(kept / f"replaced-{os.urandom(4).hex()}")


def read_history(course: Course, lab: str, student: str) -> History:
    path = archive(course, lab, student) / _HISTORY
    try:
        return msgspec.json.decode(path.read_bytes(), type=History) if path.exists() else History()
    except (ValueError, msgspec.DecodeError) as problem:
        raise LabkitError(f"{path} is damaged: {problem}. Remove it, and collect again.") from None


def write_history(course: Course, lab: str, student: str, history: History) -> None:
    write_file(archive(course, lab, student) / _HISTORY, json_text(history))


def collected_students(course: Course, lab: str) -> list[str]:
    return sorted(path.parts[-3] for path in course.folder.glob(f"collected/*/{lab}/{_HISTORY}"))


def handin_remarks(course: Course, lab: str, student: str) -> list[str]:
    """What collect found odd, for the instructor."""
    return read_history(course, lab, student).remarks


def handin_time(folder: Path) -> datetime | None:
    """When the work in a folder of submitted/ was handed in, if that is known."""
    path = folder / TIMESTAMP
    if not path.is_file():
        return None
    if moment := parse_stamp(path.read_text("utf-8-sig", "replace")):
        return moment
    raise LabkitError(f"{path} should hold a time such as 2030-01-31 17:00:00.000000 UTC.")


def parse_stamp(text: str) -> datetime | None:
    for form in (STAMP, STAMP.removesuffix(" UTC"), STAMP.replace(".%f", ""), "%Y-%m-%d %H:%M:%S"):
        try:
            return datetime.strptime(text.strip(), form).replace(tzinfo=timezone.utc)
        except ValueError:
            continue
    return None
