"""`labkit collect`: each new handin in the exchange becomes an arrival."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta, timezone

from msgspec.structs import replace

from autograder.course.course import CONFIG, ROSTER, Course
from autograder.course.open_lab import open_lab
from autograder.course.placement import Placement, owners_of
from autograder.course.record import Record
from autograder.exchange.inbound import Inbound, handins_in, read_handin
from autograder.exchange.student_side import login_of
from autograder.files.digests import checksum
from autograder.model.envelope import (
    CONTENTS,
    ENVELOPE,
    SECRET,
    TIMESTAMP,
    parse_stamp,
    read_contents,
)
from autograder.model.errors import LabkitError
from autograder.report.text import some
from autograder.submissions.arrival import Arrival
from autograder.submissions.work import Work, work_of

_CLOCKS_DIFFER = timedelta(minutes=2)


def collect(course: Course, lab: str) -> list[str]:
    """Return the lines to show the instructor."""
    if not course.exchange:
        raise LabkitError(
            f"This course has no exchange in {CONFIG}, so there is nothing to collect. "
            f"Grade your LMS's download instead: labkit grade {lab} DOWNLOAD"
        )
    handins = handins_in(course.exchange, lab)
    with open_lab(course, lab) as opened:
        record = opened.record
        before = set(record.facts.arrivals)
        whole = {arrival.source: arrival for arrival in before if arrival.is_whole}
        edits = defaultdict(list)
        for handin in handins:
            arrival, work = _read(course, lab, handin)
            first = whole.get(handin.name)
            if not first:
                record.add(arrival, work)
            elif first.time and arrival.time and work.digest() != first.digest:
                when, edited = course.clock(first.time), course.clock(arrival.time)
                edits[first].append(f"The handin of {when} was edited at {edited}.")
            elif arrival.secret and not first.secret:  # `nbgrader submit` writes it last
                record.add(replace(first, secret=arrival.secret), work)
        return list(_summary(course, lab, opened.save(), before, edits))


def uncollected(course: Course, lab: str, record: Record) -> list[str]:
    """The students who have a handin that is not in the record. May raise Unreachable."""
    known = {arrival.source for arrival in record.facts.arrivals}
    waiting = [
        Arrival("exchange", login_of(handin.uid))
        for handin in (handins_in(course.exchange, lab) if course.exchange else [])
        if handin.name not in known
    ]
    owners = owners_of(course, lab, waiting, record.matches())
    return sorted({student for students in owners.values() for student in students})


def _read(course: Course, lab: str, handin: Inbound) -> tuple[Arrival, Work]:
    login = login_of(handin.uid)
    arrival = Arrival("exchange", login, keys=(login,), source=handin.name, uid=handin.uid)
    try:
        files, left_out, time = read_handin(handin)
    except OSError as problem:
        reason = f"I could not read {handin.name!r}: {problem.strerror}."
        return replace(arrival, is_whole=False, remarks=(reason,)), Work(unread={"": reason})
    remarks = list(_oddities(course, lab, handin, files, time))
    if left_out:
        names = some(map(repr, left_out), 5)
        remarks.append(f"Left out of the handin of {course.clock(time)}: {names}.")
    arrival = replace(
        arrival,
        ordered_by="time",
        order=time.timestamp(),
        time=time,
        secret=files.get(SECRET, b"")[:1024],
        is_whole=TIMESTAMP in files,
        remarks=tuple(remarks),
    )
    return arrival, work_of(files)


def _oddities(
    course: Course, lab: str, handin: Inbound, files: Mapping[str, bytes], time: datetime
) -> Iterator[str]:
    login, when = login_of(handin.uid), course.clock(time)
    if course.student_id(handin.claimed_student) != course.student_id(login):
        yield f"False name: the handin of {when} says that it is from {handin.claimed_student!r}."
    stamps = handin.claimed_stamp, files.get(TIMESTAMP, b"").decode(errors="replace")
    claimed = min(filter(None, map(parse_stamp, stamps)), default=time)
    claimed = max(claimed, datetime(1971, 1, 1, tzinfo=timezone.utc))  # any zone can show this
    is_later = course.days_late(lab, login, claimed) < course.days_late(lab, login, time)
    if is_later or time - claimed > _CLOCKS_DIFFER:
        yield (
            f"Backdated or edited: a handin is stamped {course.clock(claimed)}, but was last "
            f"changed at {when}, which is the time that counts."
        )
    receipt = read_contents(files.get(CONTENTS, b""))
    work = {name: data for name, data in files.items() if name not in ENVELOPE}
    if receipt and receipt.checksum != checksum(work):
        yield f"Edited: the files of {when} are not those on the student's receipt."
    if TIMESTAMP not in files:
        yield f"The handin of {when} was interrupted. It counts only if there is no other."


def _summary(
    course: Course,
    lab: str,
    placements: Mapping[str, Placement],
    before: set[Arrival],
    edits: Mapping[Arrival, list[str]],
) -> Iterator[str]:
    present = {student: one for student, one in placements.items() if one.counts}
    width, new = max(map(len, present), default=0), 0
    for student, placement in present.items():
        facts = [course.clock(placement.time)] if placement.time else []
        if placement.counts not in before:
            facts.append("new")
            new += 1
        if len(placement.arrivals) > 1:
            facts.append(f"{len(placement.arrivals)} versions")
        yield f"{student:{width}}  {'  '.join(facts)}"
        yield from (f"  ! {remark}" for remark in placement.remarks)
        for arrival in placement.arrivals:
            yield from (f"  ! {edit} The edit is ignored." for edit in edits.get(arrival, []))
        if placement.is_stranger:
            yield f"  ! {student} is not in {ROSTER}. Add that login, in a column `username`."
    missing = [student for student in placements if student not in present]
    if missing:
        yield f"Nothing from: {', '.join(missing)}"
    then = f" Next: labkit grade {lab}" if present else ""
    yield f"Collected {lab}: {len(present)} handed in, {new} new.{then}"
