"""Who is graded in a course's lab: everyone with work in submitted/, and everyone on the roster."""

from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from autograder.course.collected import handin_remarks, handin_time
from autograder.course.course import ROSTER, Course
from autograder.course.deadlines import lateness
from autograder.course.matching import Person, person_of
from autograder.course.roster import Student
from autograder.course.uploads import Upload, read_uploads
from autograder.grading.handin import Handin
from autograder.grading.lms import Lms


class Entrant(Struct, frozen=True):
    student: Student
    handin: Handin
    time: datetime | None = None  # unknown for work from an LMS
    upload: Upload | None = None
    is_stranger: bool = False  # the course has a roster, and they are not on it

    @property
    def has_work(self) -> bool:
        return bool(self.handin.parts)

    def person(self, lms: Lms) -> Person:
        """As that LMS might know them."""
        number = self.student.lms_id if lms == "canvas" else ""
        if self.upload and self.upload.lms == lms and self.upload.lms_id.isdigit():
            number = self.upload.lms_id
        return person_of(self.student, number)


def entrants_of(course: Course, lab: str) -> dict[str, Entrant]:
    entrants = {each.id: Entrant(each, Handin(each.id, each.name)) for each in course.roster}
    folders, uploads = course.submissions(lab), read_uploads(course, lab)
    for folder_name, folder in folders.items():
        listed = course.roster.find(folder_name)
        if listed and listed.id != folder_name and listed.id in folders:
            continue  # collected under a login, before the roster gave them this id
        time = handin_time(folder)
        upload = None if time else uploads.get(folder_name)
        student = listed or Student(folder_name, upload.name if upload else "")
        is_stranger = bool(course.roster and not listed)
        remarks = [*(upload.remarks if upload else handin_remarks(course, lab, folder_name))]
        if time and (days := course.days_late(lab, student.id, time)):
            remarks.insert(0, lateness(days))
        if is_stranger:
            remarks.append(f"not in {ROSTER}")
        handin = Handin.at(folder, student.id, student.name, tuple(remarks))
        if upload and upload.unread:
            handin = replace(handin, unread=tuple(upload.unread.items()))
        entrants[student.id] = Entrant(student, handin, time, upload, is_stranger)
    return entrants


def who(student: Student) -> str:
    return f"{student.id} ({student.name})" if student.name else student.id
