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
from autograder.course.record import Match, Record, Repair, Shown, Withdrawal, stored_work
from autograder.files.atomic import json_text, remove_folder, write_file, write_folder
from autograder.files.digests import checksum
from autograder.files.folders import list_folder
from autograder.model.envelope import STAMP, TIMESTAMP, parse_stamp
from autograder.model.errors import LabkitError
from autograder.report.terminal import echo
from autograder.report.text import some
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
    folders = course.submissions(lab)
    known = {arrival.version for arrival in record.facts.arrivals}
    labels = {student: _label_of(folder) for student, folder in folders.items()}
    at_home = {
        label.version for student, label in labels.items() if _is_for(label, student) and label
    }
    before, copies = len(record.facts.decisions), {}
    for student, folder in folders.items():
        work, handed_in = read_copy(folder)
        files, shown = checksum(work.files), labels[student]
        if not shown and student in record.facts.shown:  # it may have lost its hidden files
            shown = (
                record.facts.shown[student]
                if record.facts.shown[student].checksum == files
                else None
            )
        if shown and shown.version not in known:
            shown = None
        if shown and not _is_for(shown, student):
            if shown.version in at_home or files != shown.checksum:
                shown = None  # a copy of someone else's folder is no longer that work
            else:
                record.facts.decisions.append(Match(shown.version.rpartition(":")[0], [student]))
        is_whole = work.unread.keys() <= work.files.keys()
        copies[student] = Copy(shown, work.digest(), files, handed_in, is_whole)
        if work.files or work.unread:  # a folder that was emptied is only filled again
            _take_in(record, student, copies[student], work)
    repairs: dict[str, Repair] = {}
    for decision in record.facts.decisions[before:]:
        if (
            isinstance(decision, Repair)
            and repairs.setdefault(decision.version, decision) != decision
        ):
            team = [
                name
                for name, copy in copies.items()
                if copy.shown and copy.shown.version == decision.version
            ]
            raise LabkitError(
                f"{some(team)} share one piece of work, and their folders in submitted/ were "
                "changed in different ways. Delete all but the one that counts."
            )
    _withdraw_deleted(course, lab, record, copies)
    return copies


def _take_in(record: Record, student: str, copy: Copy, work: Work) -> None:
    """Other files with another time are a new handin. A change to either alone is a repair."""
    shown, decisions = copy.shown, record.facts.decisions
    is_edited = not shown or copy.checksum != shown.checksum
    is_restamped = bool(copy.time and shown and copy.time != shown.time)
    if not shown or (is_edited and is_restamped):
        record.add(
            Arrival("submitted", student, ordered_by="time", order=time.time(), time=copy.time),
            work,
        )
        return
    if is_edited or is_restamped:
        digest = record.keep(work) if is_edited else shown.digest
        decisions.append(Repair(shown.version, digest, copy.time or shown.time))
    if shown.version in record.deleted():
        decisions.append(Withdrawal(shown.version, is_undone=True))  # its folder was put back


def _is_for(label: Shown | None, student: str) -> bool:
    return label is not None and label.student.lower() == student.lower()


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
    present = {copy.shown.version for copy in copies.values() if copy.shown}
    if not present and (len(facts.shown) > 1 or not (course.folder / "submitted").is_dir()):
        return  # nobody withdraws a whole class: the folders are lost, and are made again
    deleted = {shown.version for student, shown in facts.shown.items() if student not in copies}
    deleted -= present
    for student, placement in place(course, lab, record).items() if deleted else ():
        if placement.counts and placement.counts.version in deleted:
            versions = dict.fromkeys(arrival.version for arrival in placement.arrivals)
            facts.decisions += [Withdrawal(version, by_deleting=True) for version in versions]
            echo(
                f"The folder of {student} was deleted, so their work is withdrawn. To undo that: "
                f"labkit grade {lab} --use {placement.counts.short_version}"
            )
