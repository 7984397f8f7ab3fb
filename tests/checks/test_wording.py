"""A beginner's mistakes get plain words, their own line, and none of our stack frames."""

import pytest

from autograder.report.terminal import describe
from tests.frogs import DEFINITIONS, LAB, SOLUTION, first_failure, grade, lost

LINE_AFTER = DEFINITIONS.count("\n") + 3


@pytest.mark.parametrize(
    ("statement", "kind", "words"),
    [
        ("return frog_lst", "Unknown name", "Did you mean `frog_list`?"),
        ("return math.floor(1)", "Unknown name", "`import math`"),
        ("return random.randInt(1, 4)", "Unknown method", "Did you mean `randint`?"),
        ("return frog_list[0].get_center()", "Unknown method", "Did you mean `getCenter`?"),
        ("return frog_list[0].getCenter.getY()", "Missing parentheses", "`()`"),
        ("return frog_list[4]", "Index out of range", "0 to n - 1"),
        (
            "return frog_list.reverse().pop()",
            "Uses None",
            "`reverse` does its work",
        ),
        ("frog_list[0].move(3)", "Wrong arguments", "'dy'"),
        ("GraphWin().setBackground('ligth blue')", "Unknown colour", "Did you mean `light blue`?"),
        ("import graphic", "Unknown module", "Did you mean `graphics`?"),
        ("return winner(frog_list)", "Endless recursion", "calling itself"),
        ("while frog_list: input()", "Keeps waiting", "asking for input"),
        ("while True: time.sleep(100)", "Endless loop", "virtual time"),
        ("while True: pass", "Endless loop", "2 seconds of CPU time"),
        ("return [len(frog_list)]", "Wrong result", "but it was [4]"),
    ],
)
def test_a_mistake_is_explained(statement, kind, words):
    source = f"{DEFINITIONS}def winner(frog_list):\n    'Find.'\n    {statement}\n"
    failure = first_failure(grade(source, only=["winner"], replay=False))
    text = describe(failure)
    assert (failure.kind, failure.line, failure.source) == (kind, LINE_AFTER, statement)
    assert words in text
    assert failure.call.startswith("I called winner(frog_list).")
    assert failure.hint
    assert "autograder" not in text
    assert "Traceback" not in text


def test_a_syntax_error_gives_its_line_and_fails_every_step():
    result = grade(SOLUTION.replace("while not finished:", "while not finished"))
    assert (result.problem.source, result.score) == ("while not finished", 0)
    assert "colon" in result.problem.hint
    assert {step.status for step in result.steps} == {"failed"}


def test_a_broken_import_is_blamed_for_the_names_that_it_hides():
    result = grade(SOLUTION.replace("import random", "import randon"))
    assert lost(result) == ["race", "main"]
    assert first_failure(result).source == "import randon"


def test_a_leftover_stub_below_the_real_function_is_pointed_out():
    failure = first_failure(grade(DEFINITIONS + "def winner(frog_list):\n    'Find.'\n    pass\n"))
    assert failure.kind == "Defined twice"


def test_a_function_inside_another_is_pointed_out():
    source = SOLUTION.replace(
        "def winner(frog_list: list[Frog]) -> int:", "    def winner(f):\n        return 1\n"
    )
    assert "left margin" in first_failure(grade(source, only=["winner"])).hint


def test_what_the_screen_cannot_do_is_not_the_students_mistake():
    source = SOLUTION.replace("    leader = 0\n", "    import tkinter; tkinter.Scale()\n")
    statuses = {step.name: step.status for step in grade(source).steps}
    assert statuses.pop("winner") == "grader error"
    assert set(statuses.values()) == {"passed"}


def test_style_points_come_with_the_steps_started():
    skeleton = LAB.skeleton_copy.read_text()
    assert grade(skeleton.replace('"light cyan"', '"pink"')).score == 0
    result = grade(skeleton.replace("pass  # YOUR CODE HERE", "print()", 3))
    assert [step.status for step in result.steps] == ["failed"] * 3 + ["not started"] * 3 + [
        "passed"
    ]
    assert result.score == 2


def test_the_placeholder_is_not_a_comment():
    assert lost(grade(DEFINITIONS + "def helper():\n    return 1  # YOUR CODE HERE\n")) == ["style"]
    assert lost(grade(DEFINITIONS + "# Gives one.\n\ndef helper():\n    return 1\n")) == []


def test_an_endless_race_keeps_a_replay_of_its_start():
    failure = first_failure(grade(SOLUTION.replace("finished = True", "finished == True")))
    assert failure.kind == "Endless loop"
    assert 1000 < len(failure.recording.events) < 3000
