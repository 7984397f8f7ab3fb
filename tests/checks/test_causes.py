"""A failure names a cause, and marks a line red, only on evidence."""

from functools import partial

import pytest

from autograder.model.lab import find_lab
from autograder.report.terminal import describe, progress
from tests.frogs import first_failure, grade, write_lab

CHECKS = """
@step("f")
def test_it_counts(student):
    for items, wanted in [([3, 9, 5], 2), ([5, 5, 1, 8], 3), ([], 0)]:
        game = {"items": items, "limit": 5, "score": 1}
        with unchanged(items, "game"):
            expect(student.f(game, 1)).to_equal(wanted, "Count the big ones.")
        expect(game["score"], 'game["score"]').to_equal(2)

@whole_program
def test_the_program(student):
    student.start_program().finish()
"""
SKELETON = "def f(game, bonus) -> int:\n    pass\n"
RIGHT = """\
import random

def f(game, bonus):
    count = 0
    for item in game["items"]:
        if item >= game["limit"]:
            count += 1
    game["score"] += bonus
    return count
"""
WITH_WHILE = """\
def f(game, bonus):
    count = at = 0
    while at < len(game["items"]):
        if game["items"][at] >= game["limit"]:
            count += 1
            at += 1
    game["score"] += bonus
    return count
"""
# The right words, what a slip made of them, the line to mark, and words of the hint.
READ_IN_THE_CODE = [
    ("count += 1", "count == count + 1", 7, "use one `=`"),
    ("count += 1", "count + 1", 7, "throws that value away"),
    ("def f(game, bonus)", "def f(bonus, game)", 3, "out of order"),
    ("    game[\"score\"] += bonus\n    return", "        return", 8, "never go round a second"),
    ('game["score"] += bonus', 'game["Score"] = game["score"] + bonus', 8, "Did you mean 'score'?"),
    ('game["score"] += bonus', 'game["score"] =+ bonus', 8, "write `+=`"),
    ('>= game["limit"]', '== 9 or 5', 6, "counts as true"),
    ('if item >= game["limit"]', 'if str(item).isdigit', 6, "put `()`"),
    ('count = 0', 'count = 0; same = game["items"]; same.sort()', 4, "changes the `game`"),
    ('count = 0', 'count = [].append(1)', 4, "returns None"),
    ('game["score"] += bonus', 'score = game["score"]; score += bonus', 8, "leaves the caller's"),
    ("\ndef f(game, bonus):\n    count = 0", "count = 0\ndef f(game, bonus):\n    global count", 2,
     "what the last one left"),
    ("bonus):\n    count = 0", "bonus, seen=[]):\n    count = len(seen); seen += [1]", 3,
     "made only once"),
    ('>= game["limit"]', ">= 2 ^ 2", 6, "`^` is not a power"),
    ('for item in game["items"]:', 'xs = game["items"][:]\n    for item in xs:\n        xs.pop(0)',
     7, "skips the next one"),
    ("count += 1", "count = True\n        else:\n            count = False", 9, "only the last"),
    ("count = 0", "count = len([list()] * 2)", 4, "repeats that same one"),
    ("count = 0", "line = 0; count = lien", 4, "Did you mean `line`?"),
    ("count = 0", "count = randon.randint(0, 0)", 4, "Did you mean `random`?"),
    ("import random", "import randon", 1, "Did you mean `random`?"),
    ("return count", "return count\ndef main(): pass\nmian()", 11, "Did you mean `main`?"),
    ('>= game["limit"]', ">= limit", 6, 'Did you mean `game["limit"]`?'),
    ("count = 0", "count = randint(0, 0)", 4, "Did you mean `random.randint`?"),
    ("    count = 0", '    """Count.""\n    count = 0\ndef g():\n    """Rest."""', 4, "three"),
]  # fmt: skip
FOUND_BY_EDITING = [
    (">=", ">", 6, 'the comparison in `item > game["limit"]`'),
    ("count += 1", "count += 2", 7, "the number `2`"),
    ('game["score"] +=', 'game["score"] = game["limit"] +', 8, '`game["limit"]` is the right one'),
    ("return count", "return abs(count - 1) + 1", 9, "where the brackets close"),
    ("count += 1", "count = 1", 7, "add or replace"),
    ('    game["score"]', '        game["score"]', 8, "how far this line is indented"),
    ("+= bonus", "+= count", 8, "`bonus`, which nothing uses"),
    ('game["limit"]', 'game["limt"]', 6, "the spelling of `'limt'`"),
    ("    return", "    count = 0\n    return", 9, "Look at"),
]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """A function that grades a program for the lab of CHECKS."""
    lab = write_lab(tmp_path_factory.mktemp("causes"), CHECKS, RIGHT)
    (lab.folder / "tiny.py").write_text(SKELETON)

    return partial(grade, lab=lab)


@pytest.mark.parametrize(("right", "wrong", "line", "words"), READ_IN_THE_CODE)
def test_a_slip_is_named_at_its_line(results, right, wrong, line, words):
    failure = first_failure(results(RIGHT.replace(right, wrong, 1)))
    assert (failure.line, failure.is_fault, failure.is_cause) == (line, True, True)
    assert words in failure.hint


@pytest.mark.parametrize(("right", "wrong", "line", "words"), FOUND_BY_EDITING)
def test_a_line_is_the_fault_if_a_small_edit_there_mends_the_step(
    results, right, wrong, line, words
):
    source = RIGHT.replace(right, wrong, 1)
    searched, plain = results(source, search=True), results(source)
    failure = first_failure(searched)
    assert (failure.line, failure.is_fault) == (line, True)
    assert words in failure.hint
    assert searched.score == plain.score == 0
    assert not first_failure(plain).is_fault


def test_with_no_evidence_the_function_is_shown_and_the_hint_is_general(results):
    source = RIGHT.replace('item >= game["limit"]', "item % 7 == 6")
    failure = first_failure(results(source, search=True))
    assert (failure.is_fault, failure.is_cause) == (False, False)
    notes = {line.number: line.note for line in failure.excerpt}
    assert notes == {
        3: "", 4: "count = 0", 5: "item = 3, 9, 5", 6: "last time, item is 5", 7: "did not run",
        8: 'game["score"] = 2', 9: "returned 0",
    }  # fmt: skip
    assert "General help, which may not be about your mistake: Count the" in describe(failure)


def test_a_slip_on_a_line_that_did_not_run_is_not_the_cause(results):
    source = RIGHT.replace("count = 0", "count = 7 * bonus\n    if not game:\n        count == 0")
    assert not first_failure(results(source)).is_cause


def test_a_global_that_each_call_resets_is_not_the_cause(results):
    source = "count = 0\n" + RIGHT.replace("count = 0", "global count\n    count = 0")
    failure = first_failure(results(source.replace("return count", "return min(count, 2)")))
    assert (failure.message[-9:], failure.is_cause) == ("it was 2.", False)


def test_a_global_that_lasts_but_does_no_harm_is_not_the_cause(results):
    source = "log = []\n" + RIGHT.replace("return count", "log.append(count); return min(count, 2)")
    assert not first_failure(results(source)).is_cause


def test_an_endless_loop_is_shown_at_its_while_with_what_stands_still(results):
    failure = first_failure(results(WITH_WHILE.replace("count += 1", "print(count)").replace(
        "    game[\"score\"]", "        print('.' * 300)\n    game[\"score\"]"
    )))  # fmt: skip
    assert (failure.line, failure.is_fault) == (3, False)
    assert "`at` or `game` comes out the same" in failure.hint


def test_a_function_that_hides_its_module_is_named(results):
    source = RIGHT.replace("import random", "from random import *")
    failure = first_failure(results(source.replace("= 0", "= random.randint(0, 0)")))
    assert "`from random import ...`" in failure.hint


@pytest.mark.parametrize("step", [RIGHT, RIGHT.replace(">=", ">"), SKELETON])
def test_a_crash_of_the_whole_program_is_told_whatever_the_steps_earn(results, step):
    main = 'def main():\n    colour = "lite cyan"\n    GraphWin().setBackground(colour)\nmain()\n'
    result = results(f"from graphics import *\n{main}{step}")
    assert (result.crash.line, result.crash.is_fault) == (3, True)
    assert "Did you mean `light cyan`?" in progress(result)
    assert "Well done" not in progress(result)


def test_a_file_that_python_refuses_keeps_its_points_and_is_told_so(results):
    result = results((RIGHT + "# caf\u00e9\n").encode("latin-1"))
    assert (result.score, result.crash.line) == (1, 10)
    assert "UTF-8" in progress(result)
    assert "Well done" not in progress(result)
    assert not results(("# coding: latin-1\n" + RIGHT + "# caf\u00e9\n").encode("latin-1")).crash


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("dot = Circle(Point(9, 9), 5); other = 1\n    dot.setWidth(1)\n    dot.draw(x)", 3),
        ("r = 5\n    dot = Circle(Point(9, 9), r)\n    dot.draw(x)", 4),
    ],
)
def test_a_wrong_shape_is_traced_to_the_line_that_made_it(tmp_path, body, line):
    checks = "@step('f')\ndef test_it(student):\n    window = student.window(99, 99)\n"
    checks += "    student.f(window)\n    expect(window).to_show(circle((12, 12), 5))\n"
    source = f"from graphics import *\ndef f(x):\n    {body}\n"
    assert first_failure(grade(source, lab=write_lab(tmp_path, checks))).line == line


TOGETHER = """
@step("f")
def test_f(student):
    expect(student.f(1)).to_equal(1)

@step("g", points=2)
def test_g(student):
    student.replace("f", 5)
    expect(student.g(1)).to_equal(5)

@step("g", points=4, together=True)
def test_both_twice(student):
    expect([student.g(1), student.g(2)]).to_equal([1, 2])
"""
LEAKY = "seen = []\ndef f(x):\n    seen.append(x)\n    return sum(seen)\n"


@pytest.mark.parametrize(
    ("f", "g", "scores"),
    [
        ("def f(x): return x\n", "f(x)", [1, 6]),
        (LEAKY, "f(x)", [1, 2]),
        ("def f(x): return 0\n", "f(x)", [0, 6]),  # one mistake costs points once
        ("def f(x): return x\n", "x", [1, 0]),
    ],
)
def test_steps_are_played_together_once_each_passes_alone(tmp_path, f, g, scores):
    lab = write_lab(tmp_path, TOGETHER)
    with (lab.folder / "lab.toml").open("a") as settings:
        settings.write('[[steps]]\nname = "g"\n')
    (lab.folder / "tiny.py").write_text("def f(x):\n    pass\ndef g(x):\n    pass\n")
    lab, source = find_lab(str(lab.folder)), f"{f}def g(x): return {g}\n"
    result = grade(source, lab=lab)
    assert [step.score for step in result.steps] == scores
    assert grade(source, lab=lab, only=["g"]).score == scores[1]
    if f == LEAKY:
        assert "`seen` is set up once" in first_failure(result).hint
