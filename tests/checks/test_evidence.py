"""The evidence that comes from watching a call: its values, its errors and its tests."""

from functools import partial

import pytest

from tests.frogs import first_failure, grade, write_lab

CHECKS = """
@step("f")
def test_it_notes_a_word(student):
    cases = [("add", [], ["add"]), ("Zoo", ["a"], ["a", "zoo"]), ("a", ["a"], ["a"])]
    for word, kept, wanted in cases:
        book = {"words": kept, "calls": 0, "sizes": ["9", "10"]}
        expect(student.f(book, word)).to_equal(10, "Return the largest size.")
        expect(book, "book").to_have_keys({"words": wanted, "calls": 1}, "Keep each word once.")
"""
RIGHT = """\
def f(book, word):
    small = word.lower()
    if small not in book["words"]:
        book["words"].append(small)
    book["calls"] += 1
    return max(map(int, book["sizes"]))
"""
APPEND, COUNT, RESULT = (line.strip() for line in RIGHT.splitlines()[3:])
SIZES = 'sizes = book["sizes"]\n    '
# The right code, what stands in its place, the line to point at, and words of the hint.
SURPRISES = [
    (APPEND, 'book["words"] += small', 4, "adds each character of `small`"),
    (APPEND, 'book["words"] += list(str(small))', 4, "makes an item of each character"),
    (APPEND, 'book["words"].append(small.split())', 4, "cuts only at spaces"),
    (APPEND, 'd = "d"\n        book["words"].append(small[: small.find(d)])', 5,
     "always gives the first place"),
    (RESULT, 'return int(max(book["sizes"]))', 6, '"10" comes before "9"'),
    (RESULT, f'{SIZES}one, two = sizes\n    return int(one if one > two else two)', 8,
     '"10" comes before "9"'),
    (RESULT, 'return str(book["sizes"])', 6, "the way that Python prints it"),
    (RESULT, 'for size in book["sizes"]:\n        size = int(size)\n    return book["sizes"][1]', 7,
     "only the variable `size`"),
    (RIGHT, "def f(book, word):\n    for at in range(len(word)):\n        book[at] = 0", 2,
     "what `word` holds at those positions"),
    ("small = word.lower()", 'small = word.lower(); book["words"].append(small)', 2,
     "has already put `small` in"),
    (RESULT, "try:\n        pass\n    except ValueError:\n        pass\n    int(word)", 10,
     "is not under the `try` on line 6"),
    (RESULT, "lengths = {1: 10, 2: 9}\n    return max(lengths)", 7, "compares the dict's keys"),
    (APPEND, 'import random; book["words"].append(random.sample([small], 1))', 4, "even of one"),
    (RESULT, "return (size for size in [10])", 6, "Put `list(...)` or `tuple(...)` round it"),
    (RESULT, "sizes = [10, 9]\n    sizes.sort()\n    return sizes.index(10)", 7, "the new order"),
    (RESULT, "if not word:\n        return 10", 6, "kept it from the one on line 7"),
    (COUNT, 'book = {"calls": 1, "sizes": book["sizes"]}', 5, "leaves the caller's `book`"),
    ('not in book["words"]', 'not in (book["words"], book["sizes"])', 3, "each whole list"),
    (COUNT, '++book["calls"]', 5, "Python has no `++`"),
    (RESULT, "if size := len(word) > 0:\n        return size", 6, "`(size := len(word))`"),
    (RESULT, 'return book["sizes"].sort()[0]', 6, "`sorted(...)` returns a new list"),
    (RESULT, "return", 6, "`return` with no value"),
    (RESULT, "try:\n        return int(word)\n    except KeyError:\n        return 10", 8,
     "catches only `KeyError`"),
    ('not in book["words"]', 'not in (book["sizes"] or book["words"])', 3, "just one of its"),
    ("small = word.lower()", 'small = "x"; book.update(word=1)', 2, 'the word "word" as the key'),
    (RESULT, 'for size, more in zip(book["words"], book["sizes"]):\n        top = size\n'
     '    return top', 6, "the shorter list"),
    (COUNT, 'import graphics as g; label = g.Text(g.Point(1, 2), "0")\n    label = "1"', 6,
     "call its `setText`"),
    (COUNT, "import graphics as g; g.Circle(g.Point(1, 2), 3).getCenter().move(1, 0)", 5,
     "`getCenter` gives a copy of a point"),
    (COUNT, "import io, json; json.dump(json.dumps(book), io.StringIO())", 5, "JSON text already"),
    (COUNT, "next_size = iter([1, 2, 0]).__next__\n    while next_size() > 0:\n"
     "        print(next_size())", 6, "is called on lines 6 and 7"),
]  # fmt: skip
ERRORS = [
    (RESULT, f"{SIZES}at = 1\n    return sizes[at + 1]", 8,
     "`sizes` has the positions 0 to 1, but this line asks for position 2. `at` comes from line 7"),
    (APPEND, 'book["words"][0] = small', 4, '`book["words"]` is empty here'),
    (COUNT, 'book["total"] += 1', 5, "`book` has no key 'total'"),
    (COUNT, "f = f(book, word)", 5, "`f` is a function, but a variable has the same name"),
    (COUNT, "if not word:\n        n = 1\n    book['calls'] += n", 7, "only on line 6"),
    (COUNT, "g(None)\ndef g(book):\n    book['calls'] += 1", 7,
     "`book` is None here. `book` comes from the call on line 5"),
    (COUNT, "for at in range(5):\n        word[at]", 6, "`for at in range(5)` on line 5 goes"),
    (COUNT, "import random; few = {1}\n    random.choice(few)", 6, "cannot use a set"),
    (COUNT, "book.calls += 1", 5, '`["calls"]`'),
    (COUNT, "int(word[:0])", 5, "`int` was given an empty string"),
    (COUNT, "at = 1\n    at.draw()", 6, "`at` is 1 here"),
    (COUNT, "word.length()", 5, "In Python, that is `len(...)`"),
    (COUNT, "import graphics; graphics.Point(1, 2).setColor(1)", 5, "It has `setFill`"),
    (COUNT, "import graphics; graphics.Line(1, 2, 3, 4)", 5, "is one `Point(x, y)`"),
    (COUNT, "book('calls')", 5, "To take something out of a dict or a list, use [ ]"),
    (COUNT, "for key, value in book:\n        pass", 5, "only its keys"),
]  # fmt: skip
# As above, for facts that are told beside the check's general help.
FACTS = [
    (COUNT, 'step = 2\n    book["calls"] += step', 6,
     "In this call, only line 6 set it. `step` there comes from line 5."),
    (COUNT, f"if not word:\n        {COUNT}", 6, "only on line 6, which did not run"),
    (COUNT, "pass", 1, "No line of `f` changed it."),
    (COUNT, 'total = book["calls"] + 1', 1, "Line 5 gives `total` a value that no line uses."),
]  # fmt: skip


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    lab = write_lab(tmp_path_factory.mktemp("evidence"), CHECKS, RIGHT)
    (lab.folder / "tiny.py").write_text("def f(book, word) -> int:\n    pass\n")
    return partial(grade, lab=lab)


@pytest.mark.parametrize(("right", "wrong", "line", "words"), SURPRISES + ERRORS)
def test_the_values_of_the_call_show_the_cause(results, right, wrong, line, words):
    failure = first_failure(results(RIGHT.replace(right, wrong)))
    assert words in failure.hint
    assert (failure.line, failure.is_cause) == (line, True)


@pytest.mark.parametrize(("right", "wrong", "line", "words"), FACTS)
def test_a_fact_is_told_beside_the_general_help(results, right, wrong, line, words):
    failure = first_failure(results(RIGHT.replace(right, wrong)))
    assert words in failure.message
    assert (failure.line, failure.is_cause, failure.is_fault) == (line, False, False)
    assert failure.hint == "Keep each word once."


def test_the_one_test_that_decided_a_call_is_named_but_not_marked(results):
    source = RIGHT.replace('small not in book["words"]', 'len(book["words"]) < len(small) * 9')
    failure = first_failure(results(source, search=True))
    assert "on line 3 decided it" in failure.message
    assert (failure.line, failure.is_fault) == (3, False)


def test_a_line_that_one_branch_lacks_is_found_in_another(results):
    source = RIGHT.replace(
        f"{APPEND}\n    {COUNT}", f"{APPEND}\n        {COUNT}\n    else:\n        word"
    )
    failure = first_failure(
        results(source.replace("        word", "        print(word)"), search=True)
    )
    assert "what this branch leaves out, and line 5 does" in failure.hint
    assert (failure.line, failure.is_fault) == (7, False)


def test_when_edits_of_two_lines_pass_both_are_told_and_neither_is_marked(results):
    source = RIGHT.replace(COUNT, 'step = 2\n    book["calls"] += step * 1')
    failure = first_failure(results(source.replace("step * 1", "step - 0"), search=True))
    assert "If that is as you meant it, look on line" in failure.hint
    assert not failure.is_fault


@pytest.mark.parametrize(
    ("count", "more", "words"),
    [
        ('book["calls"] += 2 + STEP[0]', "STEP = [1]", "the table on line 7"),
        (
            'book["calls"] += one()',
            "def one(): return 2\ndef g(): one()",
            "call of `one` on line 5",
        ),
    ],
)
def test_an_edit_that_may_make_up_for_another_line_says_so(results, count, more, words):
    source = RIGHT.replace(COUNT, count) + more
    failure = first_failure(results(source, search=True))
    assert words in failure.hint
    assert (failure.is_fault, failure.general_help) == (False, "Keep each word once.")


def test_a_move_that_only_puts_a_line_out_of_action_is_told_as_its_deletion(results):
    source = RIGHT.replace(COUNT, f'{COUNT}\n    book["calls"] = 0')
    failure = first_failure(results(source, search=True))
    assert (failure.line, "should be here at all" in failure.hint) == (6, True)


def test_a_copy_that_shares_a_list_with_its_original_is_named(results):
    source = 'START = {"seen": []}\n' + RIGHT.replace(
        COUNT, 'own = START.copy()\n    own["seen"] += [1]\n    book["calls"] = len(own["seen"])'
    )
    failure = first_failure(results(source))
    assert (failure.line, "not the lists in it" in failure.hint) == (6, True)


def test_a_set_that_drops_an_equal_item_is_named(tmp_path):
    checks = '@step("f")\ndef test_it(student):\n    expect(student.f()).to_equal([2, 2, 3])\n'
    lab = write_lab(tmp_path, checks, "def f():\n    return [2, 2, 3]\n")
    failure = first_failure(grade("def f():\n    return sorted(set([2, 3, 2]))\n", lab=lab))
    assert (failure.line, "keeps only one of any equal values" in failure.hint) == (2, True)


def test_a_slice_that_counts_from_one_is_found(results):
    source = RIGHT.replace(COUNT, 'book["calls"] += sum([1, 0, 5][1:3])')
    assert "positions count from 0" in first_failure(results(source, search=True)).hint


def test_a_number_that_a_copied_line_kept_is_found(results):
    source = RIGHT.replace(COUNT, 'n1, n2 = [5], [1]\n    n2.sort()\n    book["calls"] += n1[0]')
    failure = first_failure(results(source, search=True))
    assert (failure.line, "the number in `n1`" in failure.hint) == (7, True)


@pytest.mark.parametrize(
    "habit",
    [
        'd = "d"\n    at = word.find(d)\n    print(at > 0)',
        "for at in range(2):\n        at += 1",
        "cells = []\n    cells += ((1, 2),)",
    ],
)
def test_a_harmless_habit_is_not_blamed_for_another_mistake(results, habit):
    assert not first_failure(results(RIGHT.replace(COUNT, habit))).is_cause


def test_an_error_with_no_advice_does_not_get_the_steps_hints(results):
    failure = first_failure(results(RIGHT.replace(COUNT, "assert not word")))
    assert (failure.hint[:27], failure.is_cause) == ("Python stopped at this line", False)
