"""Fingerprints code with copydetect: one hash for each run of tokens."""

import io
import zlib
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from copydetect import CodeFingerprint, compare_files

from autograder.similarity.tokens import Token, blocks_of

RUN = 10  # tokens in a fingerprint: about two lines


class Block(NamedTuple):
    """A function, a class or the top level of a file."""

    file: str
    lines: list[int]  # of each token
    fingerprint: CodeFingerprint

    @property
    def hashes(self) -> set[int]:
        hashes: set[int] = self.fingerprint.hashes
        return hashes


def fingerprint(files: Mapping[str, str], given: Set[int] = frozenset()) -> list[Block]:
    """The blocks of these files, without the hashes of given code."""
    blocks = []
    for file, code in files.items():
        for tokens in blocks_of(code):
            if len(tokens) >= RUN:
                # copydetect's own filter keeps docstrings and drops library names, so it is off.
                text = io.StringIO("".join(map(_as_character, tokens)))
                found = CodeFingerprint(file, RUN, win_size=1, filter=False, fp=text)
                found.hashes -= given  # its `boilerplate` misses a run that occurs twice
                blocks.append(Block(file, [token.line for token in tokens], found))
    return blocks


def hashes_of(blocks: Iterable[Block]) -> set[int]:
    return {int(found) for block in blocks for found in block.hashes}


def shared_lines(first: Block, second: Block) -> tuple[set[int], set[int]]:
    """The lines of each block that have code of the other."""
    _, _, (in_first, in_second) = compare_files(first.fingerprint, second.fingerprint)
    return _lines_in(first, *in_first), _lines_in(second, *in_second)


def _lines_in(block: Block, starts: Iterable[int], ends: Iterable[int]) -> set[int]:
    slices = zip(starts, ends, strict=True)
    return {line for start, end in slices for line in block.lines[start:end]}


def _as_character(token: Token) -> str:
    """copydetect counts characters, so each token becomes one, of the million above U+FFFF."""
    return chr(0x10000 + zlib.crc32(token.text.encode()) % 0x100000)
