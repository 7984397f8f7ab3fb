"""A lab whose steps are parts of one whole program."""

from textwrap import indent

import pytest

from autograder.authoring.mutation import mutate
from autograder.authoring.verify import verify
from autograder.report import pages, terminal
from tests.assignments.making import (
    DRAWING,
    HEADER,
    HUT,
    IMPORT,
    SCRIPT,
    built,
    graded,
    scores,
)

BODY = indent(DRAWING, "    ")
STARTS = {
    "top level": SCRIPT,
    "main": f"{HEADER}def main():\n{BODY}main()\n",
    "guard": f"{HEADER}def hut():\n{BODY}if __name__ == '__main__':\n    hut()\n",
    "misspelt guard": f"{HEADER}def hut():\n{BODY}if __name__ == 'main':\n    hut()\n",
    "no call": f"{HEADER}def draw_it():\n{BODY}",
    "no parentheses": f"{HEADER}def main():\n{BODY}main\n",
    "with a helper": f"{HEADER}def go():\n{BODY}    bye()\ndef bye():\n    'Go.'\n    print()\n",
    "window outside": f"{HEADER}win = GraphWin('', 300, 300)\ndef go():\n"
    + BODY.partition("\n")[2],
    "unused function": f"{HEADER}class App:\n  def run(self):\n    'Go.'\n{BODY}App().run()\n"
    "def trial():\n    GraphWin()\n",
    "exit": f"{HEADER}{DRAWING}import os\nos._exit(0)\n",
}


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return built(tmp_path_factory.mktemp("hut"), HUT)


def test_it_verifies_and_its_lines_can_be_mutated(lab):
    assert verify(lab, 1)[0] == []
    missed, tried = mutate(lab)
    assert tried > 8
    assert {mutant.place for mutant in missed} <= {"line 4", "line 8"}  # sizes within tolerance


@pytest.mark.parametrize("source", STARTS.values(), ids=STARTS)
def test_the_way_it_starts_costs_nothing_and_it_runs_once(lab, source):
    result = graded(lab, {"hut.py": source})
    assert scores(result) == [3, 3, 3, 1]
    assert result.crash is None
    assert len(result.replay.scene().windows) == 1


def test_an_uncalled_function_gets_a_note(lab):
    assert "Put `draw_it()`" in graded(lab, {"hut.py": STARTS["no call"]}).notes[0]


@pytest.mark.parametrize("added", ["", "# Ada Lovelace\n", '"""Ada"""\n__author__ = "Ada"\n'])
def test_an_untouched_skeleton_is_not_started(lab, added):
    result = graded(lab, {"hut.py": added + lab.skeleton_copy.read_text()})
    assert {step.status for step in result.steps} == {"not started"}


def test_a_script_needs_one_comment_for_its_style(lab):
    result = graded(lab, {"hut.py": IMPORT + DRAWING})
    assert scores(result) == [3, 3, 3, 0]
    assert "A program needs a docstring or a comment" in result.steps[3].failures[0].message


@pytest.mark.parametrize("ending", ["win.getmouse()\n", "while True:\n    pass\n"])
def test_a_crash_after_the_picture_costs_one_point_once(lab, ending):
    result = graded(lab, {"hut.py": HEADER + DRAWING + ending})
    assert scores(result) == [3, 3, 2, 1]
    assert result.crash.line in (9, 10)
    assert terminal.progress(result).count(result.crash.message) == 1
    assert 'id="crash"' in pages.student_page(result)


def test_a_crash_that_cuts_the_picture_short_costs_only_what_is_missing(lab):
    result = graded(lab, {"hut.py": SCRIPT.replace("Polygon", "Poligon")})
    assert scores(result) == [3, 3, 0, 1]
    assert "had already stopped on line 8" in result.steps[2].failures[0].message
    assert result.crash.hint == "Did you mean `Polygon`?"


def test_another_mistake_does_not_pay_for_the_crash(lab):
    result = graded(lab, {"hut.py": HEADER + DRAWING.replace("- 10", "- 30") + "oops\n"})
    assert scores(result) == [3, 0, 2, 1]
    assert "`oops`" in terminal.progress(result).partition("did not reach its end")[2]


def test_the_author_sets_what_a_crash_costs(tmp_path):
    settings = "crash_points = 0\n" + HUT["labs/hut/lab.toml"]
    lab = built(tmp_path, HUT | {"labs/hut/lab.toml": settings})
    result = graded(lab, {"hut.py": HEADER + DRAWING + "oops\n"})
    assert (result.score, result.crash.kind) == (10, "Unknown name")


def test_a_crash_that_only_made_up_input_reaches_is_reported_and_free(lab):
    result = graded(lab, {"hut.py": SCRIPT + "oops\n"})
    assert (result.score, result.crash.kind) == (10, "Unknown name")


@pytest.mark.parametrize(("code", "kind"), [("print(1)", "No window"), ("oops", "Unknown name")])
def test_no_window_is_the_students_fault_and_not_the_checks(lab, code, kind):
    frame = graded(lab, {"hut.py": code}).steps[0]
    assert (frame.status, frame.failures[0].kind) == ("failed", kind)


@pytest.mark.parametrize(
    "files",
    [
        {"Ex 4.11.py": SCRIPT},
        {"hut (1).py": SCRIPT, "trial.py": f"{IMPORT}GraphWin()\n"},
        {"hut.py": f"{IMPORT}pass\n", "mine.py": SCRIPT},
        {"my_hut.py": SCRIPT, "face.py": f"{IMPORT}GraphWin()\n"},
        {"a.py": SCRIPT, "sums.py": "print(1 + 1)\n"},
        {"hut.txt": SCRIPT},
    ],
    ids=",".join,
)
def test_the_script_is_found(lab, files):
    assert graded(lab, files).score == 10


def test_two_likely_scripts_are_left_to_a_person(lab):
    result = graded(lab, {"a.py": SCRIPT, "b.py": f"{IMPORT}GraphWin()\n"})
    assert result.problem.kind == "Ambiguous files"
