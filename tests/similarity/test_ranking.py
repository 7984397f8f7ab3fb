"""A disguise hides no copy, and common or given code makes no match."""

import pytest

from autograder.model.lab import find_lab
from autograder.similarity.entry import Entry
from autograder.similarity.passages import passages_of
from autograder.similarity.ranking import rank
from autograder.similarity.report import closest_pairs
from autograder.similarity.tokens import blocks_of
from tests.similarity.disguises import disguise
from tests.similarity.programs import drawing


def ranked(given="", **programs):
    entries = [Entry(name, files={"art.py": code}) for name, code in programs.items()]
    return rank(entries, {"art.py": given})


def shares(pairs):
    return {(pair.first.entry.id, pair.second.entry.id): pair.share for pair in pairs}


def tokens(code):
    return sorted([token.text for token in block] for block in blocks_of(code))


@pytest.mark.parametrize("lab", ["frogs", "frosty", "puggy", "snake"])
def test_a_disguise_hides_nothing(lab):
    code = find_lab(lab).solution.read_text()
    assert shares(ranked(a=code, b=disguise(code), c=drawing(1)).pairs)["a", "b"] > 0.97


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("f(a, b)", "f(\n    a,  # first\n    b,\n)"),
        ("x = a + b", "x = (\na\n + b)"),
        ("def f():\n    x = a + b", "def f():\n\tx = a + \\\nb"),
        ("if a: b = 1; c = 2", "if a:\n  b = 1\n  c = 2"),
        ("print('Hi')", 'print("""Hello\nyou""" "all")'),
        ("import random\nrandom.randint(1, 6)", "from random import randint\nrandint(1, 6)"),
        ("def move(a):\n  a.move(1, 2)\nmove(b)", "def hop(c):\n  c.move(1, 2)\nhop(d)"),
        ("main(.5, 0XFF)", "start(0.50, 0xff)"),
        ("self.size = max", "self.größe = most"),
        ("x = 1\ndef f():\n  return 2\ny = 3", "def f():\n  return 2\nx = 1\ny = 3"),
    ],
)
def test_these_are_the_same_code(one, other):
    assert tokens(one) == tokens(other)


@pytest.mark.parametrize("slip", ["print((1\n", "x = 'open\n", "   )\n", "\0 $ ?\n", "def\n"])
def test_a_syntax_error_hides_nothing(slip):
    broken = drawing(1).replace("def part_1", slip + "def part_1")
    assert shares(ranked(a=drawing(1), b=broken).pairs)["a", "b"] > 0.95


def test_padding_hides_nothing():
    assert shares(ranked(a=drawing(1), b=drawing(1) + drawing(2, 9)).pairs)["a", "b"] == 1


def test_given_code_is_no_match_even_when_it_repeats():
    given = drawing(0) * 2
    ranking = ranked(given, a=given, b=disguise(given), c=given + drawing(1), d=given + drawing(2))
    assert [entry.id for entry in ranking.too_small] == ["a", "b"]
    assert all(pair.share < 0.1 for pair in ranking.pairs)


def test_a_few_equal_lines_rank_below_half_of_a_program():
    little = "\n".join(drawing(9).splitlines()[:6])
    ranking = ranked(a=little, b=little, c=drawing(1, 6), d=drawing(1, 4) + drawing(2, 2))
    assert list(shares(ranking.pairs))[:2] == [("c", "d"), ("a", "b")]


def test_what_everyone_writes_counts_for_little():
    everyone = {f"s{seed}": drawing(0, 4) + drawing(seed, 2) for seed in range(1, 21)}
    ranking = ranked(**everyone, copy=everyone["s1"])
    copy, honest = ranking.pairs[:2]
    assert shares([copy]) == {("s1", "copy"): 1}
    assert ranking.is_unusual(copy) and not ranking.is_unusual(honest)
    assert ranking.usual < 0.2 and honest.only_these_two < 0.05
    assert [passage.others for passage in passages_of(copy, ranking.holders)] == [0] * 2 + [19] * 4


def test_equal_answers_are_not_unusual_when_everyone_has_them():
    ranking = ranked(**{f"s{number}": drawing(0) for number in range(12)})
    assert not any(map(ranking.is_unusual, ranking.pairs))
    assert (len(ranking.pairs), len(closest_pairs(ranking.pairs))) == (66, 11)


def test_reordered_functions_are_shown_side_by_side():
    ranking = ranked(a=drawing(1) + drawing(2), b=drawing(2) + drawing(3) + drawing(1))
    passages = passages_of(ranking.pairs[0], ranking.holders)
    assert len(passages) >= 6
    for passage in passages[:6]:
        left, right = ([line.text for line in side.lines if line.is_shared] for side in passage[:2])
        assert left == right and len(left) == 7
