"""Takes a download, and the instructor's word on whose work is whose, into a lab's record."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from autograder.course.course import ROSTER, Course
from autograder.course.placement import place
from autograder.course.record import Match, Record
from autograder.grading.plain_class import tell_ignored
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.report.text import some
from autograder.submissions.arrival import Arrival
from autograder.submissions.download import find_work
from autograder.submissions.program import Chooser

_SAMPLE = 25  # enough of a download to tell which lab it is for


def add_download(
    course: Course, lab: Lab, record: Record, download: Path, out: Path
) -> list[Arrival]:
    folder, submitted = download.resolve(), course.folder / "submitted"
    if folder == submitted:
        return []
    own_folders = submitted, course.record(lab.name).parent
    if any(map(folder.is_relative_to, own_folders)) or course.folder.is_relative_to(folder):
        raise LabkitError(f"To grade what the course holds, run `labkit grade {lab.name}` alone.")
    chooser = Chooser(lab)
    found = find_work(download, chooser, out, course.roster.find)
    # Another lab's download would supersede everyone's real work. A few slips are only listed.
    labs = Counter(chooser.other_lab(parcel.read()) for parcel in found.parcels[:_SAMPLE])
    for other, count in labs.items():
        if other and count > 1 and 2 * count > labs.total():
            raise LabkitError(
                f"{download} holds work for {other}, not {lab.name}, so I changed nothing."
            )
    tell_ignored(found.ignored)
    return [record.add(parcel.arrival, parcel.read()) for parcel in found.parcels]


def add_matches(
    course: Course,
    lab: str,
    record: Record,
    matches: Mapping[str, list[str]],
    new: Sequence[Arrival],
) -> None:
    """`matches` has the students for each name of some work. `new` came with this command."""
    decisions = []
    for name, students in matches.items():
        for student in students:
            if not course.roster.find(student):
                raise LabkitError(f"{student} is not in {ROSTER}.")
        ids = list(dict.fromkeys(map(course.student_id, students)))
        decisions += [Match(key, ids) for key in _keys_called(name, course, lab, record, new)]
    record.facts.decisions += decisions


def _keys_called(
    name: str, course: Course, lab: str, record: Record, new: Sequence[Arrival]
) -> set[str]:
    """Work goes by its key, by the id that it is listed under, or by its file's name."""
    arrivals = record.facts.arrivals
    keys = {arrival.key for arrival in new if name in (arrival.id, arrival.key)}
    keys = keys or {arrival.key for arrival in arrivals if arrival.key == name}
    listed = place(course, lab, record).get(name)
    if not keys and listed and listed.counts:
        return {one.key for one in (listed.arrivals if listed.is_stranger else [listed.counts])}
    keys = keys or {arrival.key for arrival in arrivals if arrival.id == name}
    if not keys:
        raise LabkitError(f"No download of {lab} had work under the id {name}.")
    if len(keys) > 1:
        raise LabkitError(f"More than one piece of work is called {name}. Name one: {some(keys)}.")
    return keys
