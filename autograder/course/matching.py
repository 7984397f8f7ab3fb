"""Pairs the people of two lists, and leaves anyone unpaired rather than guess."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from autograder.course.roster import Student
from autograder.course.sheets import plain


class Person(Struct, frozen=True):
    label: str  # unique in their list
    name: str = ""
    lms_id: str = ""  # the two lists must mean the same kind of number by it
    keys: tuple[str, ...] = ()  # logins, student numbers and addresses


class Match(Struct, frozen=True):
    label: str
    by_name: bool


def person_of(student: Student, lms_id: str = "") -> Person:
    keys = student.id, student.email, *student.other_ids
    return Person(student.id, student.name, lms_id, keys)


def match(ours: Sequence[Person], theirs: Sequence[Person]) -> dict[str, Match]:
    """For each label of ours, the one of theirs: by the best evidence that singles out both."""
    matches: dict[str, Match] = {}
    taken: set[str] = set()
    for clues in (_lms_ids, _keys, _logins, _names):
        pairs = _pairs(ours, theirs, clues)
        lefts, rights = (Counter(pair[side] for pair in pairs) for side in (0, 1))
        for left, right in pairs:
            if lefts[left] == rights[right] == 1 and left not in matches and right not in taken:
                matches[left] = Match(right, clues is _names)
                taken.add(right)
    return matches


def _pairs(
    ours: Sequence[Person], theirs: Sequence[Person], clues: Callable[[Person], Iterable[str]]
) -> set[tuple[str, str]]:
    holders: dict[str, list[Person]] = defaultdict(list)
    for other in theirs:
        for clue in filter(None, clues(other)):
            holders[clue].append(other)
    return {
        (person.label, other.label)
        for person in ours
        for clue in clues(person)
        for other in holders.get(clue, ())
        if clues is _lms_ids or _may_be(person, other, clue, clues is _keys)
    }


def _may_be(one: Person, other: Person, clue: str, is_whole_key: bool) -> bool:
    if one.lms_id and other.lms_id and one.lms_id != other.lms_id:
        return False
    if clue.isdigit() and not _sound_alike(one.name, other.name):
        return False  # one system's number 17 need not be another's
    mine, theirs = ({key for key in _keys(each) if "@" in key} for each in (one, other))
    return is_whole_key or not (mine and theirs and mine.isdisjoint(theirs))


def _lms_ids(person: Person) -> list[str]:
    return [person.lms_id]


def _keys(person: Person) -> list[str]:
    return [key.casefold() for key in person.keys]


def _logins(person: Person) -> list[str]:
    return [key.partition("@")[0] for key in _keys(person)]


def _names(person: Person) -> list[str]:
    """Canvas writes "Ann Marie One" as "One, Ann Marie", and in file names as "oneannmarie"."""
    words = _words(person.name)
    return ["".join(words[at:] + words[:at]) for at in range(len(words))]


def _words(name: str) -> list[str]:
    words = list(filter(None, map(plain, re.split(r"[\s,_]", unicodedata.normalize("NFC", name)))))
    return [] if "".join(words).isdigit() else words


def _sound_alike(one: str, other: str) -> bool:
    if not _words(one) or not _words(other):
        return True
    orders = (one, other), (other, one)
    return any(len(word) > 1 and word in plain(b) for a, b in orders for word in _words(a))
