"""Takes a download, and what the instructor says of some work, into a lab's record."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from msgspec.structs import replace

from autograder.course.course import ROSTER, Course
from autograder.course.matching import Person, match, person_of
from autograder.course.placement import place
from autograder.course.record import Match, Record, Repair, Withdrawal
from autograder.grading.plain_class import tell_ignored
from autograder.model.errors import LabkitError
from autograder.model.lab import Lab
from autograder.report.text import some
from autograder.submissions.arrival import Arrival
from autograder.submissions.download import find_work, stem_of
from autograder.submissions.names import without_repeat
from autograder.submissions.program import Chooser

_SAMPLE = 25  # enough of a download to tell which lab it is for


def add_download(
    course: Course, lab: Lab, record: Record, download: Path, out: Path, named: Collection[str]
) -> list[Arrival]:
    """`named` has the names of work that the instructor says is some student's."""
    folder, submitted = download.resolve(), course.folder / "submitted"
    if folder == submitted:
        return []
    own_folders = submitted, course.record(lab.name).parent
    if any(map(folder.is_relative_to, own_folders)) or course.folder.is_relative_to(folder):
        raise LabkitError(f"To grade what the course holds, run `labkit grade {lab.name}` alone.")
    chooser, roster = Chooser(lab), list(map(person_of, course.roster))

    def is_student(name: str) -> bool:
        is_named = any(name in (work, stem_of(work)) for work in named)
        return is_named or bool(match([Person(name, name, keys=(name,))], roster))

    found = find_work(download, chooser, out, is_student)
    # Another lab's download would supersede everyone's real work. A few slips are only listed.
    labs = Counter(chooser.other_lab(parcel.read()) for parcel in found.parcels[:_SAMPLE])
    for other, count in labs.items():
        if other and count > 1 and 2 * count > labs.total():
            raise LabkitError(
                f"{download} holds work for {other}, not {lab.name}, so I changed nothing."
            )
    tell_ignored(found.ignored)
    arrivals = []
    for parcel in found.parcels:
        work = parcel.read()
        arrivals.append(record.add(replace(parcel.arrival, is_whole=not work.is_blank()), work))
    return arrivals


def add_matches(
    course: Course,
    lab: str,
    record: Record,
    matches: Mapping[str, list[str]],
    new: Sequence[Arrival],
) -> None:
    """`matches` has the students for each name of some work. `new` came with this command."""
    decisions, earlier = [], record.matches()
    files = {arrival.key for arrival in new if arrival.platform == "file"}
    for name, students in matches.items():
        for student in students:
            if not course.roster.find(student):
                raise LabkitError(f"{student} is not in {ROSTER}.")
        ids = list(dict.fromkeys(map(course.student_id, students)))
        for key in _keys_called(name, course, lab, record, new):
            others = [id for id in map(course.student_id, earlier.get(key, [])) if id not in ids]
            if others and key in files and name != key:
                raise LabkitError(
                    f"These very files are matched to {some(others)}. If both handed them in, give "
                    f"--match {key}={','.join(others + ids)}. If that was a slip, give "
                    f"--match {key}={','.join(ids)}."
                )
            decisions.append(Match(key, ids))
    record.facts.decisions += decisions


def add_choice(course: Course, lab: str, record: Record, name: str) -> None:
    """Make this version count, as it was handed in, and withdraw its students' others."""
    found = {one.version: one for one in record.facts.arrivals if one.version.startswith(name)}
    if len(found) != 1:
        like = [
            one.short_version for one in record.facts.arrivals if name.partition(":")[0] in one.key
        ]
        known = f" These are like it: {some(dict.fromkeys(like))}." if like else ""
        raise LabkitError(f"{name} is not one version of some work for {lab}.{known}")
    [(version, arrival)] = found.items()
    decisions = record.facts.decisions
    if version in record.repairs() and arrival in record.standing():
        decisions.append(Repair(version, arrival.digest, arrival.time))
    decisions.append(Withdrawal(version, is_undone=True))
    for placement in place(course, lab, record).values():
        if arrival in placement.arrivals:
            decisions += [
                Withdrawal(one.version) for one in placement.arrivals if one.version != version
            ]


def _keys_called(
    name: str, course: Course, lab: str, record: Record, new: Sequence[Arrival]
) -> set[str]:
    """Work goes by its key, by the id that it is listed under, or by its file's name."""
    arrivals, names = record.facts.arrivals, {name, stem_of(name)}
    keys = {arrival.key for arrival in new if names & {arrival.id, arrival.key}}
    keys = keys or {arrival.key for arrival in new if without_repeat(arrival.id) in names}
    keys = keys or {arrival.key for arrival in arrivals if arrival.key == name}
    listed = place(course, lab, record).get(name)
    if not keys and listed and listed.counts:
        return {one.key for one in (listed.arrivals if listed.is_stranger else [listed.counts])}
    if not keys and not new:
        keys = {arrival.key for arrival in arrivals if arrival.id in names}
    if not keys:
        given = f" This one has: {some(arrival.key for arrival in new)}." if new else ""
        raise LabkitError(f"No download of {lab} had work under the id {name}.{given}")
    if len(keys) > 1:
        raise LabkitError(f"More than one piece of work is called {name}. Name one: {some(keys)}.")
    return keys
