"""Divides a class's work among assistants."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from autograder.course.sheet import plain
from autograder.model.errors import LabkitError
from autograder.report.text import some


def read_split(text: str) -> dict[str, list[str]]:
    """Each assistant's sections, if any, from text such as "Ann,Bo" or "Ann=01,Bo=02,Bo=03"."""
    split: dict[str, list[str]] = {}
    for part in text.split(","):
        name, _, section = (words.strip() for words in part.partition("="))
        if not re.search(r"\w", name):
            raise LabkitError("--split is written as NAME,NAME or as NAME=SECTION,NAME=SECTION.")
        split.setdefault(name, []).extend([section] if section else [])
    if len({stem_of(name).casefold() for name in split}) < len(split):
        raise LabkitError("Two names in --split are too alike to have a file each.")
    return split


def stem_of(name: str) -> str:
    """An assistant's name as a part of a file's."""
    return re.sub(r"\W+", "-", name).strip("-")[:50]


def by_section(
    split: Mapping[str, list[str]], sections: Mapping[str, str]
) -> dict[str, str] | None:
    """Each student's assistant, keeping sections whole. None if there are too few to go round.

    `sections` is by student. One that is given to nobody, or is named after nobody, goes to
    whoever has the least.
    """
    members = defaultdict(list)
    for student, section in sections.items():
        members[plain(section)].append(student)
    owners = {plain(name): name for name in split if plain(name) in members}
    for name, wanted in split.items():
        for section in wanted:
            if plain(section) not in members:
                known = some(sorted(set(sections.values()) - {""})) or "none"
                raise LabkitError(f"The roster has no section {section!r}. It has: {known}.")
            owners[plain(section)] = name
    if not owners and len(members.keys() - {""}) < len(split):
        return None
    assistants = {student: owners[key] for key in owners for student in members[key]}
    for key in sorted(members.keys() - {"", *owners}, key=lambda key: (-len(members[key]), key)):
        assistants |= dict.fromkeys(members[key], _least_busy(list(split), assistants))
    return assistants


def fill_evenly(
    names: Sequence[str], students: Sequence[str], given: Mapping[str, str]
) -> dict[str, str]:
    """Keep the assistant that `given` has for a student, and share out the rest."""
    assistants = {student: given[student] for student in students if given.get(student) in names}
    for student in students:
        if student not in assistants:
            assistants[student] = _least_busy(names, assistants)
    return assistants


def _least_busy(names: Sequence[str], assistants: Mapping[str, str]) -> str:
    load = Counter(assistants.values())
    return min(names, key=lambda name: load[name])
