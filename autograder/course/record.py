"""A lab's record: what arrived, and what the instructor decided. All else is computed from it.

record/LAB/record.json holds the facts, and a folder beside it holds each piece of work.
"""

from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from autograder.files.atomic import json_text, write_file, write_folder
from autograder.files.digests import digest
from autograder.files.folders import own_files
from autograder.model.errors import LabkitError
from autograder.submissions.arrival import Arrival
from autograder.submissions.work import Work

_UNREAD = ".unread.json"


class Match(Struct, tag="match"):
    key: str  # an Arrival's
    students: list[str]  # none, if it must stay unmatched until a person says


class Repair(Struct, tag="repair"):
    version: str  # an Arrival's
    digest: str  # of the work as it was repaired
    time: datetime | None  # when it counts as handed in


class Withdrawal(Struct, tag="withdrawal"):
    version: str
    is_undone: bool = False
    by_deleting: bool = False  # its folder in submitted/


class Shown(Struct, frozen=True):
    """What labkit put in one folder of submitted/."""

    student: str
    version: str
    digest: str  # of the work, with any repair
    time: datetime | None
    checksum: str  # of the files alone


class Facts(Struct):
    format: Literal[1] = 1
    arrivals: list[Arrival] = []  # as received; never changed or deleted
    decisions: list[Match | Repair | Withdrawal] = []  # likewise
    # What labkit itself last did, so that it can tell what has changed since.
    shown: dict[str, Shown] = {}  # by student
    checks: str = ""  # their digest at the last `labkit grade`
    graded: list[str] = []  # the digests of the work that it graded
    marks_revision: int = 0  # the gradebook's, to notice if that is lost or replaced
    marked_before_record: dict[str, str] = {}  # by student, the version that older marks are for


class Record:
    def __init__(self, folder: Path) -> None:
        self.folder, self.path = folder, folder / "record.json"
        self.facts = Facts()
        try:
            if self.path.exists():
                self.facts = msgspec.json.decode(self.path.read_bytes(), type=Facts)
        except (ValueError, msgspec.DecodeError) as problem:
            raise LabkitError(
                f"{self.path} is damaged, or is from a newer labkit ({problem}). "
                "Restore it from a backup."
            ) from None

    @property
    def salt(self) -> str:
        """Text that never changes, and that nobody can guess without this record."""
        return digest("".join(first.version for first in self.facts.arrivals[:1]).encode())

    def save(self) -> None:
        """All that was added since the last save becomes a fact at once, or none of it does."""
        write_file(self.path, json_text(self.facts), durable=True)

    def add(self, arrival: Arrival, work: Work) -> Arrival:
        """The same upload, received again, is no new arrival."""
        arrival = arrival.holding(work)
        self.keep(work)
        if arrival not in self.facts.arrivals:
            self.facts.arrivals.append(arrival)
        return arrival

    def keep(self, work: Work) -> str:
        """Store the files, and return their digest."""
        name = work.digest()
        try:
            stored_work(self.folder / name)
        except LabkitError:
            files = work.files | {_UNREAD: json_text(work.unread)} if work.unread else work.files
            write_folder(self.folder / name, files, durable=True)
        return name

    def standing(self) -> list[Arrival]:
        """The arrivals that are not withdrawn."""
        stands = {
            one.version: one.is_undone
            for one in self.facts.decisions
            if isinstance(one, Withdrawal)
        }
        return [arrival for arrival in self.facts.arrivals if stands.get(arrival.version, True)]

    def deleted(self) -> set[str]:
        """The versions that stay withdrawn only until their folder is put back."""
        last = {one.version: one for one in self.facts.decisions if isinstance(one, Withdrawal)}
        return {version for version, withdrawal in last.items() if withdrawal.by_deleting}

    def matches(self) -> dict[str, list[str]]:
        """The students last named for each key."""
        return {one.key: one.students for one in self.facts.decisions if isinstance(one, Match)}

    def repairs(self) -> dict[str, Repair]:
        """The last repair of each version."""
        return {one.version: one for one in self.facts.decisions if isinstance(one, Repair)}


def stored_work(folder: Path) -> Work:
    """The work in a folder of the record, which is named by its digest."""
    try:
        work = Work(own_files(folder))
        if (folder / _UNREAD).exists():
            work.unread = msgspec.json.decode((folder / _UNREAD).read_bytes(), type=dict[str, str])
        if work.digest() == folder.name:
            return work
    except (OSError, ValueError, msgspec.DecodeError):
        pass
    raise LabkitError("The course's copy of it is lost or damaged. Give its download again.")
