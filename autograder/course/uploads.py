"""Files the work in an LMS download under submitted/, so that each download adds to the last."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import Literal

import msgspec
from msgspec import Struct

from autograder.course.collected import set_aside
from autograder.course.course import ROSTER, Course
from autograder.course.folders import replace_folder
from autograder.course.matching import Person, match, person_of
from autograder.grading.handin import Handin, Work, read_work
from autograder.grading.lms import Lms
from autograder.model.errors import LabkitError
from autograder.report.files import file_stem, write_file
from autograder.student.exchange import TIMESTAMP
from autograder.student.release import json_text
from autograder.student.zips import zip_of


class Upload(Struct, kw_only=True):
    """Where the work in one folder of submitted/ came from."""

    key: str  # the id that it goes by until it is matched, such as canvas-12345
    name: str = ""
    lms: Lms = ""
    lms_id: str = ""
    remarks: tuple[str, ...] = ()
    unread: dict[str, str] = {}
    digests: dict[str, str] = {}  # of the work last filed here, by each key that has sent some
    replaced: list[str] = []  # the digests of work that later work took the place of
    saved: float = 0  # when the download that the work came in was saved
    record: str = ""  # its id in the gradebook, so that manual marks follow it to a new owner


class _Record(Struct):
    format: Literal[1] = 1
    students: dict[str, Upload] = {}


def read_uploads(course: Course, lab: str) -> dict[str, Upload]:
    path = _path(course, lab)
    try:
        record = (
            msgspec.json.decode(path.read_bytes(), type=_Record) if path.exists() else _Record()
        )
    except (ValueError, msgspec.DecodeError) as problem:
        advice = "Remove it, and grade the download again."
        raise LabkitError(f"{path} is damaged: {problem}. {advice}") from None
    present = course.submissions(lab)
    return {student: each for student, each in record.students.items() if student in present}


def write_uploads(course: Course, lab: str, uploads: dict[str, Upload]) -> None:
    if uploads:
        write_file(_path(course, lab), json_text(_Record(students=uploads)))


def file_uploads(
    course: Course, lab: str, handins: Sequence[Handin], told: Mapping[str, str], saved: float
) -> list[str]:
    """File these, and match anyone's earlier work that the roster, or `told`, now accounts for.

    `saved` is the download's time. Returns those for whom it is out of date.
    """
    filer = _Filer(course, lab, saved)
    arrivals = {_key_of(handin): handin for handin in handins}
    for key, student in told.items():
        if key not in arrivals and not filer.owner(key):
            raise LabkitError(f"No download of {lab} had work under the id {key}.")
        if not course.roster.find(student):
            raise LabkitError(f"{student} is not in {ROSTER}.")
    try:
        filer.file(arrivals)
        for key, student in told.items():
            filer.move(filer.owner(key), course.student_id(student))
    except OSError as problem:
        raise LabkitError(f"I could not file the work in submitted/: {problem}.") from None
    finally:
        write_uploads(course, lab, filer.uploads)
    return filer.outdated


def _path(course: Course, lab: str) -> Path:
    return course.folder / "uploads" / f"{lab}.json"


def _key_of(handin: Handin) -> str:
    key = f"{handin.lms}-{handin.id}" if handin.lms else handin.id
    return key if re.fullmatch(r"\w[\w.@'-]{0,99}", key) else file_stem(key)


def _upload_of(key: str, handin: Handin) -> Upload:
    name = handin.name or handin.id * (key != handin.id)
    return Upload(key=key, name=name, lms=handin.lms, lms_id=handin.id if handin.lms else "")


def _person_of(upload: Upload) -> Person:
    if not upload.lms:
        return Person(upload.key, upload.name or upload.key, keys=(upload.key,))
    # Moodle's number belongs to one assignment, so no roster has it.
    number = upload.lms_id if upload.lms == "canvas" and upload.lms_id.isdigit() else ""
    return Person(upload.key, upload.name, number, (number,))


def _storable(work: Work) -> dict[str, bytes]:
    """A zip can hold names that a folder cannot, such as a file and a folder of one name."""
    names = [PurePosixPath(name.casefold()) for name in work.files]
    folders = {parent for name in names for parent in name.parents}
    is_odd = len(set(names)) < len(names) or not folders.isdisjoint(names)
    is_odd |= any(name.parts[0] == TIMESTAMP for name in names)
    return {"upload.zip": zip_of(work.files)} if is_odd else work.files


class _Filer:
    def __init__(self, course: Course, lab: str, saved: float) -> None:
        self._course, self._lab, self._saved = course, lab, saved
        self.outdated: list[str] = []
        self.uploads = read_uploads(course, lab)

    def owner(self, key: str) -> str:
        senders = (student for student, each in self.uploads.items() if key in each.digests)
        return next(senders, key if key in self.uploads else "")

    def file(self, arrivals: Mapping[str, Handin]) -> None:
        new = {key: _upload_of(key, handin) for key, handin in arrivals.items()}
        everyone = {each.key: each for each in self.uploads.values()} | new
        matches = self._match(list(everyone.values()))
        for student, upload in list(self.uploads.items()):
            found = matches.get(upload.key)
            if found and not self._course.roster.find(student) and not self._folder(found).exists():
                self.move(student, found)
        for key, upload in new.items():
            student = self.owner(key) or matches.get(key, key)
            if self._is_another(upload, student):
                student = key
            self._store(student, upload, arrivals[key])

    def move(self, old: str, new: str) -> None:
        if old == new:
            return
        if self._is_another(self.uploads[old], new):
            self.move(new, self.uploads[new].key)
        self._set_aside(new)
        self._folder(new).parent.mkdir(exist_ok=True)
        self._folder(old).rename(self._folder(new))
        if not any(self._folder(old).parent.iterdir()):
            self._folder(old).parent.rmdir()
        self.uploads[new] = self.uploads.pop(old)

    def _match(self, uploads: Sequence[Upload]) -> dict[str, str]:
        roster = [person_of(student, student.lms_id) for student in self._course.roster]
        matches: dict[str, str] = {}
        for lms in {each.lms for each in uploads}:  # one student may have sent work in two ways
            senders = [_person_of(each) for each in uploads if each.lms == lms]
            matches |= {key: found.label for key, found in match(senders, roster).items()}
        return matches

    def _is_another(self, upload: Upload, student: str) -> bool:
        """Does this student's folder hold the work of someone else in the same LMS?"""
        there = self.uploads.get(student)
        return bool(there and upload.lms and there.lms == upload.lms and there.key != upload.key)

    def _store(self, student: str, upload: Upload, handin: Handin) -> None:
        work, earlier = read_work(handin), self.uploads.get(student, upload)
        # Work that was filed before is left alone: the instructor may have repaired or replaced it.
        digest, last = work.digest(), earlier.digests.get(upload.key)
        if digest != last:
            if digest in earlier.replaced and self._saved < earlier.saved:
                self.outdated.append(student)
                return
            earlier.replaced += [last] if last else []
            earlier.saved = self._saved
            self._set_aside(student)
            replace_folder(self._folder(student), _storable(work))
            earlier.digests[upload.key], earlier.unread = digest, work.unread
        if upload.lms:
            earlier.key, earlier.name = upload.key, upload.name
            earlier.lms, earlier.lms_id = upload.lms, upload.lms_id
        earlier.remarks = handin.remarks
        self.uploads[student] = earlier

    def _set_aside(self, student: str) -> None:
        set_aside(self._course, self._lab, self._folder(student), student)

    def _folder(self, student: str) -> Path:
        return self._course.submitted(self._lab, student)
