"""Ranks pairs of entries by the code that they share, where rare code counts for more."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy

from autograder.similarity.entry import Entry
from autograder.similarity.fingerprints import Block, fingerprint, hashes_of

FEWEST = 10  # fingerprints that are needed for any comparison
SMALLEST = 40  # fingerprints that a complete match needs, unless the lab is very short
LOWEST_SHARE = 0.01
SMALLEST_CLASS = 5  # that can show what is usual


class Compared(NamedTuple):
    entry: Entry
    blocks: list[Block]


class Pair(NamedTuple):
    first: Compared  # always a student's
    second: Compared
    share: float  # from 0 to 1
    only_these_two: float  # the part of their shared fingerprints that nobody else has


class Ranking(NamedTuple):
    pairs: list[Pair]  # highest first
    closest: list[float]  # each compared student's highest share with a classmate
    usual: float | None  # the median of those, if there are enough
    holders: Mapping[int, Sequence[int]]  # for each fingerprint, the entries that have it
    compared: list[Entry]
    too_small: list[Entry]  # with code, but with next to none of their own

    def is_unusual(self, pair: Pair) -> bool:
        """Is its share nearer to a complete match than to the usual one?"""
        return self.usual is not None and pair.share > (1 + self.usual) / 2


def rank(entries: Sequence[Entry], given_code: Mapping[str, str]) -> Ranking:
    given = hashes_of(fingerprint(given_code))
    works: list[Compared] = []
    too_small, holders = [], defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.kind != "student"):
        blocks = fingerprint(entry.files, given)
        hashes = hashes_of(blocks)
        if len(hashes) >= FEWEST:
            for found in hashes:
                holders[found].append(len(works))
            works.append(Compared(entry, blocks))
        elif entry.files:
            too_small.append(entry)
    pairs = _pairs(works, Counter(map(tuple, holders.values())))
    closest = {work.entry.id: 0.0 for work in works if work.entry.kind == "student"}
    for pair in reversed(pairs):
        if pair.second.entry.kind == "student":
            closest[pair.first.entry.id] = closest[pair.second.entry.id] = pair.share
    compared = [work.entry for work in works]
    usual = statistics.median(closest.values()) if len(closest) >= SMALLEST_CLASS else None
    return Ranking(pairs, list(closest.values()), usual, holders, compared, too_small)


def _weight(holders: int, everyone: int) -> float:
    """1 for a fingerprint that one or two entries have, and near 0 for one that all have."""
    return 1.0 if holders <= 2 else 1 - math.log(holders - 1) / math.log(everyone + 1)


def _least_size(sizes: Sequence[float]) -> float:
    """Smaller work is counted as this large, so that a few equal lines cannot top the list."""
    finished = sorted(sizes)[len(sizes) * 3 // 4] if sizes else 0
    return min(SMALLEST, finished / 2)


def _pairs(works: Sequence[Compared], groups: Counter[tuple[int, ...]]) -> list[Pair]:
    """`groups` says how many fingerprints each set of works has in common, and nobody else."""
    weights, counts = numpy.zeros((2, len(works), len(works)))
    for group, count in sorted(groups.items()):
        cells = numpy.ix_(group, group)
        weights[cells] += count * _weight(len(group), len(works))
        counts[cells] += count
    sizes = numpy.maximum(weights.diagonal(), _least_size(counts.diagonal().tolist()))
    shares = (weights / numpy.minimum.outer(sizes, sizes)).round(4)
    found = numpy.argwhere(numpy.triu(shares, 1) >= LOWEST_SHARE).tolist()
    found.sort(key=lambda cell: (-shares[cell[0], cell[1]], -weights[cell[0], cell[1]]))
    pairs = []
    for row, column in found:
        first, second = works[row], works[column]
        are_partners = first.entry.partners & second.entry.partners
        if first.entry.kind == "student" and not are_partners:
            only_these_two = float(groups[row, column] / counts[row, column])
            pairs.append(Pair(first, second, float(shares[row, column]), only_these_two))
    return pairs
