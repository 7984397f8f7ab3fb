"""Whose each arrival is, and which version counts: from the record and today's roster."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime

from msgspec import Struct

from autograder.course.course import ROSTER, Course
from autograder.course.matching import Person, match, person_of, share_a_word
from autograder.course.record import Record
from autograder.course.roster import ID
from autograder.course.sheet import plain
from autograder.files.names import file_stem
from autograder.model.grade import Student
from autograder.report.text import counted, natural_order
from autograder.submissions.arrival import Arrival, finalists, latest
from autograder.submissions.work import Work


class Placement(Struct):
    """One student's work for one lab."""

    student: Student
    is_listed: bool  # on the roster
    is_stranger: bool  # the course has a roster, and they are not on it
    arrivals: list[Arrival] = []
    own: list[Arrival] = []  # those that they sent themselves, rather than a teammate
    counts: Arrival | None = None
    rivals: list[Arrival] = []  # with the one that counts, if a person must choose among them
    digest: str = Work().digest()  # of the work that counts, with any repair
    time: datetime | None = None  # when it was handed in, if labkit knows
    remarks: list[str] = []


def place(course: Course, lab: str, record: Record) -> dict[str, Placement]:
    """Everyone on the roster, and each sender who is not, in order of id."""
    arrivals, repairs = record.standing(), record.repairs()
    owners = owners_of(course, lab, arrivals, record.matches())
    placements = {student.id: Placement(student, True, False) for student in course.roster}
    for arrival in arrivals:
        for owner in owners[arrival.key]:
            if owner not in placements:
                stranger = Student(owner, arrival.name)
                placements[owner] = Placement(stranger, False, bool(course.roster))
            placement = placements[owner]
            placement.arrivals.append(arrival)
            member = person_of(placement.student, arrival.platform)
            if len(owners[arrival.key]) == 1 or match([_sender(arrival)], [member]):
                placement.own.append(arrival)
    for placement in placements.values():
        if placement.arrivals:
            counts = placement.counts = _choose_version(course, lab, placement)
            repair = repairs.get(counts.version)
            placement.digest = repair.digest if repair else counts.digest
            placement.time = repair.time if repair else counts.time
            placement.remarks[:0] = _remarks(course, lab, placement, counts)
    return {student: placements[student] for student in sorted(placements, key=natural_order)}


def owners_of(
    course: Course, lab: str, arrivals: Sequence[Arrival], matches: Mapping[str, list[str]]
) -> dict[str, list[str]]:
    """The students' ids for each arrival's key. Unmatched work gets an id of its own."""
    senders = {arrival.key: arrival for arrival in arrivals}
    found = _match_senders(course, senders, matches)
    teams = course.teams.get(lab, {})
    owners = {}
    for key, arrival in senders.items():
        named = [found[key]] if key in found else list(map(course.student_id, matches.get(key, [])))
        if len(named) == 1:
            named = next((team for team in teams.values() if named[0] in team), named)
        called = [
            team for name, team in teams.items() if plain(name) == plain(arrival.name or arrival.id)
        ]
        team = called[0] if len(called) == 1 else []
        owners[key] = named or team or [_stranger_id(course, arrival, senders)]
    return owners


def may_be_from(course: Course, lab: str, stranger: Placement, student: Student) -> bool:
    """People go by other names, so only another account, under another name, rules it out."""
    if any(student.id in team for team in course.teams.get(lab, {}).values()):
        return True
    for arrival in stranger.arrivals:
        sender, theirs = _sender(arrival), person_of(student, arrival.platform).account
        is_another = sender.account and theirs and sender.account != theirs
        was_matched = arrival.key != stranger.student.id  # to an id that has left the roster
        if not is_another or was_matched or share_a_word(sender.name or sender.label, student.name):
            return True
    return False


def _match_senders(
    course: Course, senders: Mapping[str, Arrival], matches: Mapping[str, list[str]]
) -> dict[str, str]:
    """The roster's id for each key that nobody has decided on, and that has one clear owner."""
    found = {}
    for platform in {arrival.platform for arrival in senders.values()}:
        own = {key: arrival for key, arrival in senders.items() if arrival.platform == platform}
        decided = {course.student_id(student) for key in own for student in matches.get(key, [])}
        people = {key: _sender(arrival) for key, arrival in own.items() if key not in matches}
        roster = [person_of(student, platform) for student in course.roster]
        together = match(list(set(people.values())), roster)
        for key, person in people.items():
            listed = course.roster.find(own[key].id)
            # An account is one person's alone, but one person's files may have many names.
            pairs = match([person], roster) if platform in ("folder", "file") else together
            pair = pairs.get(person.label)
            if listed and platform in ("exchange", "submitted"):
                found[key] = listed.id
            elif pair and not (pair.by_name and pair.label in decided):
                found[key] = pair.label
    return found


def _sender(arrival: Arrival) -> Person:
    name, account = arrival.name, ""
    if arrival.platform in ("folder", "file") and arrival.keys:
        name = arrival.keys[-1]  # it may be called after a person's name, as well as their id
    if arrival.platform == "github" or (arrival.platform == "canvas" and arrival.id.isdigit()):
        account = arrival.id.casefold()
    return Person(arrival.id, name, account, arrival.keys)


def _stranger_id(course: Course, arrival: Arrival, senders: Mapping[str, Arrival]) -> str:
    """Two files of one name may be two people's, so each is then known by its key."""
    name = arrival.key
    if arrival.platform in ("folder", "submitted", "file"):
        namesakes = [other for other in senders.values() if other.id == arrival.id]
        is_alone = arrival.platform != "file" or len(namesakes) == 1
        if is_alone and not course.roster.find(arrival.id):
            name = arrival.id
    # labkit's own folder for a stranger may come back as work that was put there by hand.
    return name if re.fullmatch(rf"{ID.pattern}|[\w-]+~\w+", name) else file_stem(name)


def _choose_version(course: Course, lab: str, placement: Placement) -> Arrival:
    """The latest, unless handing it in could only have been a slip."""

    def days_late(arrival: Arrival) -> int:
        return course.days_late(lab, placement.student.id, arrival.time) if arrival.time else 0

    whole = [arrival for arrival in placement.arrivals if arrival.is_whole] or placement.arrivals
    most_days = course.late.most_days
    in_time = [arrival for arrival in whole if most_days is None or days_late(arrival) <= most_days]
    chosen, *rivals = finalists(in_time or whole)
    placement.rivals, last = [chosen, *rivals] if rivals else [], latest(whole)
    if chosen != last and last.time:
        when = course.clock(last.time)
        placement.remarks.append(
            f"The handin of {when} is too late to score, so an earlier one counts."
        )
    if chosen.time:  # sending the same files again does not make them late
        earlier = [arrival for arrival in whole if arrival.time and arrival.order < chosen.order]
        for arrival in sorted(earlier, key=lambda arrival: -arrival.order):
            if arrival.digest != chosen.digest:
                break
            if days_late(arrival) < days_late(chosen):
                chosen = arrival
    return chosen


def _remarks(course: Course, lab: str, placement: Placement, counts: Arrival) -> list[str]:
    remarks = ["late"] if counts.is_late else []
    days = course.days_late(lab, placement.student.id, placement.time) if placement.time else 0
    if days:
        remarks.append(f"{counted(days, 'day')} late")
    if placement.digest != counts.digest:
        remarks.append("repaired")
    if placement.is_stranger:
        remarks.append(f"not in {ROSTER}")
    # An interrupted handin that was finished later has two arrivals, and the later one stands.
    by_source = {arrival.source: arrival for arrival in placement.arrivals if arrival.source}
    return remarks + [remark for arrival in by_source.values() for remark in arrival.remarks]


def teammates(placements: Mapping[str, Placement]) -> dict[str, list[str]]:
    """For each student with work, everyone for whom the same upload counts, them included."""
    sharing, teams = defaultdict(list), {}
    for student, placement in placements.items():
        if placement.counts:
            upload = placement.counts.source or placement.counts.key, placement.counts.digest
            sharing[upload].append(student)
            teams[student] = sharing[upload]
    return teams
