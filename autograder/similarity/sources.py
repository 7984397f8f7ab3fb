"""Reads a class's entries from a course or a download, and writes to neither."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from autograder.course.course import CONFIG, Course, load_course
from autograder.course.placement import Placement, place, teammates
from autograder.course.record import Facts, Match, Record, stored_work
from autograder.grading.plain_class import tell_ignored
from autograder.model.errors import LabkitError
from autograder.report.text import natural_order
from autograder.similarity.entry import Entry
from autograder.similarity.lab_code import students_code
from autograder.submissions.arrival import Arrival, latest
from autograder.submissions.download import find_work
from autograder.submissions.program import Chooser
from autograder.submissions.work import Work

Readers = dict[str, Callable[[], Work]]  # by digest


def read_class(
    chooser: Chooser, course: Course | None, download: Path | None, out: Path
) -> list[Entry]:
    if course and download:
        return _read_download_in_course(chooser, course, download, out)
    if course:
        return _read_course(chooser, course)
    if download:
        return _read_download(chooser, download, out)
    raise LabkitError(f"Say where the work is: labkit similar {chooser.lab.name} SUBMISSIONS")


def read_earlier(chooser: Chooser, path: Path, out: Path) -> list[Entry]:
    """Ids begin with the path as it was typed, which tells one term's s01 from another's."""
    if (path / CONFIG).is_file():
        entries = _read_course(chooser, load_course(path))
    else:
        entries = _read_download(chooser, path, out)
    return [
        replace(entry, id=f"{path.as_posix()}/{entry.id}", kind="earlier", partners=frozenset())
        for entry in entries
    ]


def _read_course(chooser: Chooser, course: Course) -> list[Entry]:
    lab = chooser.lab.name
    record = Record(course.record(lab))
    if not record.facts.arrivals:
        raise LabkitError(
            f"{course.folder} has no record of work for {lab}. "
            f"Run `labkit grade {lab}` there first, or give the download."
        )
    placements = place(course, lab, record)
    readers: Readers = {
        placement.digest: partial(stored_work, record.folder / placement.digest)
        for placement in placements.values()
    }
    entries = list(_placed_entries(chooser, course, placements, readers))
    for student in course.submissions(lab):
        placement = placements.get(course.student_id(student))
        if student not in record.facts.shown and not (placement and placement.counts):
            advice = f"It is in submitted/, but not yet recorded. Run `labkit grade {lab}`."
            entries.append(Entry(student, problems=[advice]))
    return entries


def _read_download_in_course(
    chooser: Chooser, course: Course, download: Path, out: Path
) -> list[Entry]:
    """The roster, the teams and the instructor's matches still say whose each piece is."""
    arrivals, readers = _arrivals_in(chooser, download, out, course.roster.find)
    record = Record(course.record(chooser.lab.name))  # changed in memory only
    matches = [decision for decision in record.facts.decisions if isinstance(decision, Match)]
    record.facts = Facts(arrivals=arrivals, decisions=[*matches])
    return list(_placed_entries(chooser, course, place(course, chooser.lab.name, record), readers))


def _read_download(chooser: Chooser, download: Path, out: Path) -> list[Entry]:
    arrivals, readers = _arrivals_in(chooser, download, out, lambda name: False)
    sent = defaultdict(list)
    for arrival in arrivals:
        sent[arrival.id].append(arrival)
    counting = [latest(sent[student]) for student in sorted(sent, key=natural_order)]
    return [
        _with_code(Entry(arrival.id, arrival.name), chooser, readers[arrival.digest])
        for arrival in counting
    ]


def _arrivals_in(
    chooser: Chooser, download: Path, out: Path, is_student: Callable[[str], object]
) -> tuple[list[Arrival], Readers]:
    found = find_work(download, chooser, out, is_student)
    tell_ignored(found.ignored)
    arrivals: list[Arrival] = []
    readers: Readers = {}
    for parcel in found.parcels:
        work = parcel.read()
        arrivals.append(replace(parcel.arrival.holding(work), is_whole=not work.is_blank()))
        readers[arrivals[-1].digest] = parcel.read
    return arrivals, readers


def _placed_entries(
    chooser: Chooser, course: Course, placements: dict[str, Placement], readers: Readers
) -> Iterator[Entry]:
    """One for each upload that counts, however many students it counts for."""
    teams = course.teams.get(chooser.lab.name, {}).values()
    for student, members in teammates(placements).items():
        if student != members[0]:
            continue
        placement = placements[student]
        name = placement.student.name
        if len(members) > 1:
            others = ", ".join(str(placements[member].student) for member in members[1:])
            name = f"{name} with {others}".strip()
        partners = frozenset(members).union(*(team for team in teams if student in team))
        entry = _with_code(
            Entry(student, name, "student", partners), chooser, readers[placement.digest]
        )
        if placement.rivals:
            entry.problems.append("Several versions may count. Only the newest was compared.")
        yield entry


def _with_code(entry: Entry, chooser: Chooser, read: Callable[[], Work]) -> Entry:
    try:
        files, problems = students_code(chooser, read())
    except LabkitError as problem:
        files, problems = {}, [str(problem)]
    return replace(entry, files=files, problems=problems)
