"""Opens a lab's record for one command, and keeps submitted/ in step with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from autograder.course.course import Course
from autograder.course.format_1 import start_record
from autograder.course.placement import Placement, place
from autograder.course.record import Record
from autograder.course.submitted import lay_out, take_in_changes
from autograder.files.lock import locked


class OpenLab:
    """Add facts to `record`, and then call `save`."""

    def __init__(self, course: Course, lab: str) -> None:
        self._course, self._lab = course, lab
        self.record = Record(course.record(lab))
        if not self.record.path.exists():
            start_record(course, lab, self.record)
        self._copies = take_in_changes(course, lab, self.record)

    def save(self) -> dict[str, Placement]:
        placements = place(self._course, self._lab, self.record)
        lay_out(self._course, self._lab, self.record, placements, self._copies)
        return placements


@contextmanager
def open_lab(course: Course, lab: str) -> Iterator[OpenLab]:
    with locked(course.record(lab)):
        yield OpenLab(course, lab)
