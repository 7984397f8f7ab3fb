"""submitted/STUDENT/LAB/: a copy of the work that counts, for the instructor to open.

A change there is a decision, and goes into the record before anything is replaced. A hidden file
in each folder says what labkit put in it.
"""

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from autograder.course.course import Course
from autograder.course.placement import Placement, place
from autograder.course.record import Record, Repair, Shown, Withdrawal, stored_work
from autograder.files.atomic import json_text, remove_folder, write_file, write_folder
from autograder.files.digests import checksum
from autograder.files.folders import list_folder
from autograder.model.envelope import STAMP, TIMESTAMP, parse_stamp
from autograder.model.errors import LabkitError
from autograder.submissions.arrival import Arrival
from autograder.submissions.work import Work, read_work

LABEL = ".labkit.json"


class Copy(NamedTuple):
    """One folder as it is now, without the files themselves."""

    shown: Shown | None
    digest: str
    checksum: str
    time: datetime | None
    is_whole: bool  # False if it holds something that the record could not take


def take_in_changes(course: Course, lab: str, record: Record) -> dict[str, Copy]:
    """Add the repairs, the withdrawals and the work put there by hand. Return what is there."""
    facts, copies = record.facts, {}
    standing = {arrival.version for arrival in record.standing()}
    for student, folder in course.submissions(lab).items():
        work, handed_in = read_copy(folder)
        files, shown = checksum(work.files), _label_of(folder)
        if not shown and student in facts.shown and facts.shown[student].checksum == files:
            shown = facts.shown[student]  # it was copied without its hidden files
        if shown and (shown.student.lower() != student.lower() or shown.version not in standing):
            shown = None
        is_edited = not shown or files != shown.checksum
        is_restamped = bool(handed_in and shown and handed_in != shown.time)
        if shown and is_edited != is_restamped:
            digest = record.keep(work) if is_edited else shown.digest
            facts.decisions.append(Repair(shown.version, digest, handed_in or shown.time))
        elif is_edited and (work.files or work.unread):
            by_hand = Arrival("submitted", student, ordered_by="hand", order=time.time())
            record.add(msgspec.structs.replace(by_hand, time=handed_in), work)
        is_whole = work.unread.keys() <= work.files.keys()
        copies[student] = Copy(shown, work.digest(), files, handed_in, is_whole)
    _withdraw_deleted(course, lab, record, copies)
    return copies


def lay_out(
    course: Course,
    lab: str,
    record: Record,
    placements: Mapping[str, Placement],
    copies: Mapping[str, Copy],
) -> None:
    """Save the record, and make the folders show it. Safe to interrupt at any point."""
    facts, current = record.facts, {}
    for student, copy in copies.items():
        placement = placements.get(student)
        if placement and placement.counts:
            version = placement.counts.version
            wanted = Shown(student, version, placement.digest, placement.time, copy.checksum)
            if copy.shown == wanted or (copy.digest, copy.time) == (wanted.digest, wanted.time):
                current[student] = wanted
    # A folder that is about to be replaced must not be missed, and taken for a withdrawal.
    facts.shown = current
    record.save()
    for student, copy in copies.items():
        folder = course.submitted(lab, student)
        if student in current:
            if _label_of(folder) != current[student]:
                write_file(folder / LABEL, json_text(current[student]))
            continue
        if copy.is_whole:
            remove_folder(folder)
        else:
            folder.rename(record.folder / f"set-aside-{student}-{os.urandom(4).hex()}")
        with suppress(OSError):
            folder.parent.rmdir()
    for student, placement in placements.items():
        if placement.counts and student not in current:
            try:
                work = stored_work(record.folder / placement.digest)
            except LabkitError:
                continue  # grading reports it
            version, files = placement.counts.version, dict(work.files)
            shown = Shown(student, version, placement.digest, placement.time, checksum(files))
            files[LABEL] = json_text(shown)
            if placement.time:
                files[TIMESTAMP] = f"{placement.time:{STAMP}}".encode()
            course.submitted(lab, student).parent.mkdir(parents=True, exist_ok=True)
            write_folder(course.submitted(lab, student), files)
            facts.shown[student] = shown
    record.save()


def read_copy(folder: Path) -> tuple[Work, datetime | None]:
    """The work in a folder, and when its timestamp.txt says that it was handed in."""
    work, stamp = read_work(list_folder(folder)), folder / TIMESTAMP
    if not stamp.is_file():
        return work, None
    handed_in = parse_stamp(stamp.read_text("utf-8-sig", "replace"))
    if not handed_in:
        raise LabkitError(f"{stamp} should hold a time such as 2030-01-31 17:00:00.000000 UTC.")
    return work, handed_in


def _label_of(folder: Path) -> Shown | None:
    try:
        return msgspec.json.decode((folder / LABEL).read_bytes(), type=Shown)
    except (OSError, ValueError, msgspec.DecodeError):
        return None


def _withdraw_deleted(course: Course, lab: str, record: Record, copies: Mapping[str, Copy]) -> None:
    """Deleting a folder withdraws its work, and the earlier versions that would take its place."""
    facts = record.facts
    if not copies and (len(facts.shown) > 1 or not (course.folder / "submitted").is_dir()):
        return  # nobody withdraws a whole class: the folders are lost, and are made again
    deleted = {shown.version for student, shown in facts.shown.items() if student not in copies}
    deleted -= {copy.shown.version for copy in copies.values() if copy.shown}
    if not deleted:
        return
    for placement in place(course, lab, record).values():
        versions = dict.fromkeys(arrival.version for arrival in placement.arrivals)
        if deleted & versions.keys():
            is_theirs = placement.counts and placement.counts.version in deleted
            facts.decisions += [Withdrawal(one) for one in versions if is_theirs or one in deleted]
