"""Starts a lab's record from what a course of format 1 stored: collected/ and uploads/.

Those folders are left as they are, and are not read again.
"""

from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from autograder.course.course import ROSTER, Course
from autograder.course.placement import owners_of
from autograder.course.record import Match, Record, Shown
from autograder.course.submitted import LABEL, read_copy
from autograder.exchange.student_side import login_of
from autograder.files.atomic import json_text, write_file
from autograder.files.digests import checksum
from autograder.model.errors import LabkitError
from autograder.submissions.arrival import FORMAT_1, Arrival
from autograder.submissions.work import Work

T = TypeVar("T")


class _Version(Struct):
    source: str
    uid: int
    time: datetime
    checksum: str
    secret: bytes
    is_whole: bool
    remarks: tuple[str, ...]


class _History(Struct):
    versions: list[_Version] = []
    current: str = ""


class _Upload(Struct):
    key: str
    name: str = ""
    remarks: list[str] = []
    unread: dict[str, str] = {}
    digests: dict[str, str] = {}  # of the last work from each key
    replaced: list[str] = []


class _Uploads(Struct):
    students: dict[str, _Upload] = {}


def start_record(course: Course, lab: str, record: Record) -> None:
    facts, folders = record.facts, course.submissions(lab)
    if any((folder / LABEL).exists() for folder in folders.values()):
        raise LabkitError(
            f"{record.path} is missing. Restore it from a backup, or else move "
            f"submitted/*/{lab} away and give the downloads again."
        )
    for path in sorted(course.folder.glob(f"collected/*/{lab}/handins.json")):
        _add_handins(course, record, path)
    path = course.folder / "uploads" / f"{lab}.json"
    uploads = _read(path, _Uploads).students if path.exists() else {}
    filed: dict[str, str] = {}
    for student, upload in uploads.items():
        if student in folders:
            work, handed_in = read_copy(folders[student])
            if not (handed_in and student in facts.shown):
                filed |= dict.fromkeys(_add_upload(record, student, upload, work), student)
    # Format 1 does not say which matches a person made: those that the roster cannot explain.
    owners = owners_of(course, lab, facts.arrivals, {})
    for key, student in filed.items():
        if course.roster.find(student) and course.student_id(student) not in owners[key]:
            # Or else the roster was corrected since, and now names someone else.
            is_corrected = (course.folder / ROSTER).stat().st_mtime > path.stat().st_mtime
            is_in_doubt = is_corrected and course.roster.find(owners[key][0])
            facts.decisions.append(Match(key, [] if is_in_doubt else [student]))
    facts.marked_before_record = {student: shown.version for student, shown in facts.shown.items()}
    facts.marks_revision = int(any(course.folder.glob(f"autograded/*/{lab}")))
    checks = course.reports(lab) / ".labkit" / "checks.sha256"
    if checks.is_file():
        facts.checks = checks.read_text("utf-8", "replace")
        facts.graded = [shown.digest for shown in facts.shown.values()]
        facts.graded += [read_copy(folder)[0].digest() for folder in folders.values()]
    record.save()
    for student in folders.keys() & facts.shown.keys():  # so that a repair is seen as one
        write_file(folders[student] / LABEL, json_text(facts.shown[student]))


def _add_handins(course: Course, record: Record, path: Path) -> None:
    history, student = _read(path, _History), path.parts[-3]
    for version in history.versions:
        name = f"{version.time:%Y%m%d-%H%M%S-%f}-{version.checksum[:8]}"
        work, login = read_copy(path.with_name(name))[0], login_of(version.uid)
        arrival = Arrival(
            "exchange",
            login if course.student_id(login) == course.student_id(student) else student,
            keys=(login,),
            source=version.source,
            ordered_by="time",
            order=version.time.timestamp(),
            time=version.time,
            uid=version.uid,
            secret=version.secret,
            is_whole=version.is_whole,
            remarks=version.remarks,
        )
        arrival = record.add(arrival, work)
        if name == history.current:
            shown = Shown(
                student, arrival.version, arrival.digest, arrival.time, checksum(work.files)
            )
            record.facts.shown[student] = shown


def _add_upload(record: Record, student: str, upload: _Upload, copy: Work) -> list[str]:
    """Return its keys. Of work that was replaced or repaired, only the digest is known."""
    work = Work(copy.files, upload.unread)
    sent = [(upload.key, digest) for digest in upload.replaced]
    sent += sorted(upload.digests.items(), key=lambda pair: pair[1] == work.digest())
    arrivals = []
    for key, digest in sent:
        platform: Any
        platform, _, sender = key.partition("-")
        arrival = Arrival("folder", key, keys=(upload.name or key,), digest=digest)
        if platform in ("canvas", "moodle"):
            keys, is_late = (sender,) if platform == "canvas" else (), "late" in upload.remarks
            arrival = Arrival(platform, sender, upload.name, keys, is_late=is_late, digest=digest)
        arrivals.append(msgspec.structs.replace(arrival, ordered_by=FORMAT_1))
    record.facts.arrivals += arrivals
    for last in arrivals[-1:]:
        files = checksum(work.files) if record.keep(work) == last.digest else ""
        record.facts.shown[student] = Shown(student, last.version, last.digest, None, files)
    return [arrival.key for arrival in arrivals]


def _read(path: Path, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (ValueError, msgspec.DecodeError) as problem:
        raise LabkitError(f"{path} is damaged: {problem}. Restore it, or remove it.") from None
