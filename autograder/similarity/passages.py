"""Lines up the code that a pair shares: each function beside the one that is most like it."""

import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from autograder.similarity.entry import Entry
from autograder.similarity.fingerprints import shared_lines
from autograder.similarity.ranking import Pair

_CONTEXT = 2  # lines on each side of a shared one
_MOST_REPEATS = 5  # of one fingerprint, in the functions of one piece of work


class Line(NamedTuple):
    number: int
    text: str
    is_shared: bool
    follows_gap: bool


class Excerpt(NamedTuple):
    file: str
    lines: list[Line]


class Passage(NamedTuple):
    first: Excerpt
    second: Excerpt
    others: int  # how many other entries have most of it too


def passages_of(pair: Pair, holders: Mapping[int, Sequence[int]]) -> list[Passage]:
    """The rarest first, and then the longest."""
    in_second = defaultdict(list)
    for right, block in enumerate(pair.second.blocks):
        for found in block.hashes:
            in_second[found].append(right)
    shared = defaultdict(set)
    for left, block in enumerate(pair.first.blocks):
        for found in block.hashes:
            for right in in_second[found][:_MOST_REPEATS]:
                shared[left, right].add(found)
    passages = []
    shown: set[int] = set()
    for (left, right), hashes in sorted(shared.items(), key=lambda item: (-len(item[1]), item[0])):
        if 2 * len(hashes - shown) <= len(hashes):
            continue  # most of it is beside a better match already
        shown |= hashes
        first, second = pair.first.blocks[left], pair.second.blocks[right]
        first_lines, second_lines = shared_lines(first, second)
        passages.append(
            Passage(
                _excerpt(pair.first.entry, first.file, first_lines),
                _excerpt(pair.second.entry, second.file, second_lines),
                statistics.median_low(len(holders[found]) - 2 for found in hashes),
            )
        )
    return sorted(passages, key=lambda passage: passage.others)


def _excerpt(entry: Entry, file: str, shared: set[int]) -> Excerpt:
    """Blank lines are left out, so that the two sides keep in step."""
    numbered = enumerate(entry.files[file].split("\n"), start=1)
    lines = [(number, text) for number, text in numbered if text.strip()]
    near: set[int] = set()
    for at, (number, _) in enumerate(lines):
        if number in shared:
            near.update(range(max(at - _CONTEXT, 0), min(at + _CONTEXT + 1, len(lines))))
    shown = [
        Line(number, text, is_shared=number in shared, follows_gap=at - 1 not in near)
        for at, (number, text) in enumerate(lines)
        if at in near
    ]
    return Excerpt(file, shown)
