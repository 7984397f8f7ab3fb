"""Pairs the people of two lists, and leaves anyone unpaired rather than guess."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from msgspec import Struct

from autograder.course.sheet import plain
from autograder.model.grade import Student


class Person(Struct, frozen=True):
    label: str  # unique in their list
    name: str = ""
    account: str = ""  # on the one platform that both lists are about
    keys: tuple[str, ...] = ()  # logins, student numbers and addresses


class Pairing(Struct, frozen=True):
    label: str
    by_name: bool


def person_of(student: Student, platform: str = "") -> Person:
    """A student as that platform may know them."""
    account = {"canvas": student.lms_id, "github": student.github.casefold()}.get(platform, "")
    return Person(
        student.id, student.name, account, (student.id, student.email, *student.other_ids)
    )


def match(ours: Sequence[Person], theirs: Sequence[Person]) -> dict[str, Pairing]:
    """For each label of ours, the one of theirs: by the best evidence that singles out both."""
    pairings: dict[str, Pairing] = {}
    taken: set[str] = set()
    for clues in (_accounts, _keys, _logins, _names):
        pairs = _pairs(ours, theirs, clues)
        lefts = Counter(left for left, _ in pairs)
        rights = Counter(right for _, right in pairs)
        for left, right in pairs:
            if lefts[left] == rights[right] == 1 and left not in pairings and right not in taken:
                pairings[left] = Pairing(right, by_name=clues is _names)
                taken.add(right)
    return pairings


def ends_with_name(text: str, name: str) -> bool:
    """Is this the name, family name first or last, with at most something before it?"""
    return plain(text).endswith(tuple(_names(Person("", name))))


def _pairs(
    ours: Sequence[Person], theirs: Sequence[Person], clues: Callable[[Person], list[str]]
) -> set[tuple[str, str]]:
    holders = defaultdict(list)
    for other in theirs:
        for clue in filter(None, clues(other)):
            holders[clue].append(other)
    pairs = set()
    for person in ours:
        for clue in clues(person):
            for other in holders.get(clue, ()):
                if clues is _accounts or _may_be(person, other, clue, clues is _keys):
                    pairs.add((person.label, other.label))
    return pairs


def _may_be(one: Person, other: Person, clue: str, is_whole_key: bool) -> bool:
    if one.account and other.account and one.account != other.account:
        return False
    if clue.isdigit() and not share_a_word(one.name, other.name):
        return False  # one system's number 17 need not be another's
    mine = {key for key in _keys(one) if "@" in key}
    theirs = {key for key in _keys(other) if "@" in key}
    return is_whole_key or not (mine and theirs and mine.isdisjoint(theirs))


def _accounts(person: Person) -> list[str]:
    return [person.account]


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


def share_a_word(one: str, other: str) -> bool:
    """True also if either is no name at all."""
    if not _words(one) or not _words(other):
        return True
    shared = [word for word in _words(one) if word in plain(other)]
    shared += [word for word in _words(other) if word in plain(one)]
    return any(len(word) > 1 for word in shared)
