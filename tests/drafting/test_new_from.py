"""`labkit new --from`: the lab verifies, and is fair to answers that its author did not write."""

import ast
import contextlib
import os

import pytest
from click.testing import CliRunner

from autograder.cli import main
from autograder.drafting.marking import marked
from autograder.model.lab import load_lab
from autograder.release.pack import release
from tests.assignments.making import graded, scores, write_files
from tests.drafting import programs
from tests.drafting.programs import FACE, HOUSE, TARGETS


def new(folder, files, *options, code=0):
    """Run the command on the first of these files, and give the lab and what was said."""
    write_files(folder / "mine", files)
    with contextlib.ExitStack() as stack:
        stack.callback(os.chdir, os.getcwd())
        os.chdir(folder)
        source = "mine" if len(files) > 1 else f"mine/{next(iter(files))}"
        said = CliRunner().invoke(main, ["new", "lab", "--from", source, *options])
    assert said.exit_code == code, said.output or said.exception
    return load_lab(folder / "labs/lab") if code == 0 else None, said.output


def changed(text, *pairs):
    for old, replacement in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, replacement)
    return {"lab.py": text}


def failures(result):
    return " ".join(failure.message for step in result.steps for failure in step.failures)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    return new(tmp_path_factory.mktemp("house"), {"House 2.py": HOUSE}, *programs.HOUSE_INPUT)[0]


@pytest.fixture(scope="module")
def face(tmp_path_factory):
    return new(tmp_path_factory.mktemp("face"), {"face.py": FACE})[0]


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    return new(tmp_path_factory.mktemp("targets"), {"targets.py": TARGETS})[0]


def test_a_script_has_a_step_for_each_input_that_draws(house):
    assert house.step_names == ["after click 2", "after click 3", "after click 4"]
    assert len(house.public_checks.read_text().splitlines()) < 30
    assert "setCoords(0, 0, 10, 10)" in (house.folder / "README.md").read_text()
    assert len(list(house.folder.glob("pictures/*.png"))) == 3


def test_no_work_reaches_the_skeleton_and_the_lab_can_be_released(house, targets, tmp_path):
    skeleton = house.skeleton_copy.read_text()
    assert "GraphWin" not in skeleton and "old code" not in skeleton
    assert 'COLOURS = ["red", "white", "red"]' in targets.skeleton_copy.read_text()
    for lab in house, targets:
        assert release(lab, None, tmp_path / lab.folder.parts[-3]).exists()


ALL_CLICKS_FIRST = """from graphics import *
w = GraphWin("mine", 700, 500)
w.setBackground("green")
a, b, top, peak = [w.getMouse() for _ in range(4)]
Rectangle(b, a).draw(w).setFill("tan")
half = abs(b.x - a.x) / 10
corners = [(top.x - half, a.y), (top.x - half, top.y), (top.x + half, top.y), (top.x + half, a.y)]
for start, end in zip(corners, corners[1:]):
    Line(Point(*start), Point(*end)).draw(w)
Line(Point(a.x, b.y), peak).draw(w)
Line(b, peak).draw(w)
"""


@pytest.mark.parametrize(
    "files",
    [
        changed(HOUSE, "Lower left corner first", "Go", "    a.draw(win)\n", ""),
        changed(HOUSE, "400, 400", "200, 150", "    win.setCoords(0, 0, 10, 10)\n", ""),
        changed(HOUSE, "a.draw(win)", "Circle(a, 0.1).draw(win)", "\nmain()\n", ""),
        {"my house.py": ALL_CLICKS_FIRST},
    ],
)
def test_wording_size_colour_and_method_are_the_students_choice(house, files):
    assert scores(graded(house, files)) == [2, 2, 2]


@pytest.mark.parametrize(
    ("pairs", "expected", "says"),
    [
        (("Rectangle(a, b)", "Oval(a, b)"), [0, 2, 2], "a rectangle from (80, 160) to (320, 340)"),
        ((") / 10", ") / 5"), [2, 0, 2], "24 pixels out"),
        (("(b.getX() - a.getX()) / 10", "0.6"), [2, 0, 2], "pixels out"),  # right for one house
        (
            ("    win.getMouse()\n    win.close", "    win.getmouse()\n    win.close"),
            [2, 2, 1.4],
            "crash",
        ),
    ],
)
def test_a_mistake_in_a_script_costs_only_its_own_step(house, pairs, expected, says):
    result = graded(house, changed(HOUSE, *pairs))
    assert scores(result) == expected
    assert says in failures(result)


def test_the_author_is_told_when_the_input_runs_out(tmp_path):
    lab, said = new(tmp_path, {"house.py": HOUSE}, *programs.HOUSE_INPUT[:2])
    assert lab.step_names == ["after click 2"] and "still wanted input" in said


def test_a_still_picture_earns_a_point_for_each_kind_of_shape(face):
    assert scores(graded(face, changed(FACE, "Click to close", "Bye", "Smile", "SMILE!"))) == [5]
    for mistake in [
        ('"yellow"', '"black"'),
        ("sky blue", "red"),
        ("Smile", "Hi"),
        ("(75, 125)", "[75]"),
    ]:
        assert scores(graded(face, changed(FACE, *mistake))) == [4], mistake


def test_each_function_is_checked_on_its_real_calls(targets):
    names = ["area", "middle", "is_large", "double_all", "draw_target", "ask_corner"]
    assert targets.step_names == [*names, "after click 1"]
    assert not targets.rubrics
    right = changed(
        TARGETS, "radius ** 2", "radius * radius", "Where shall it go", "Click", "Area:", ""
    )
    assert scores(graded(targets, right)) == [2] * 7


@pytest.mark.parametrize(
    ("step", "pairs"),
    [
        ("area", ("math.pi * radius ** 2", "{30: 2827.43339, 32: 3216.99088}.get(radius, 0)")),
        ("middle", ("b.getY()) / 2", "b.getY()) / 3")),
        ("is_large", ("radius > 35", "False")),
        ("double_all", ("sizes[at] *= 2", "sizes = sizes * 2")),
        ("draw_target", ("10 * ring", "5 * ring")),
        ("ask_corner", ("return win.getMouse()", "return Point(1, 1)")),
    ],
)
def test_a_wrong_function_loses_its_step_and_no_other_function_does(targets, step, pairs):
    result = graded(targets, changed(TARGETS, *pairs))
    assert [found.name for found in result.steps[:-1] if not found.score] == [step]


def test_a_folder_with_a_class_and_chance(tmp_path):
    files = {"roller.py": programs.DICE, "button.py": programs.BUTTON, "marks.csv": "private"}
    lab, said = new(tmp_path, files, *programs.DICE_INPUT)
    assert lab.program_files == ["lab.py", "button.py"]
    assert list(lab.rubrics) == ["roll", "unused", "whole program"]
    assert "roll, because it uses random numbers" in said
    assert "unused, because it was never called" in said
    assert not list(tmp_path.glob("[ls]*/**/marks.csv"))
    answer = {"lab.py": programs.DICE, "button.py": programs.BUTTON.replace("<= 1", "<= 9")}
    button = graded(lab, answer).steps[0]
    assert (button.score, button.max_score) == (2, 3)
    assert "clicked" in button.failures[0].call


def test_numbers_and_typed_words_are_demanded_in_any_sentence(tmp_path):
    write_files(tmp_path, {"input.txt": "0 type Ada\n1 fill 1 25\n2 click 5,5\n"})
    lab, _ = new(tmp_path, {"degrees.py": programs.CONVERTER}, "--script=input.txt")
    text = programs.CONVERTER
    assert scores(graded(lab, changed(text, "(0 to 100)", "", ":.1f} degrees", ":.0f}F"))) == [2]
    wrong = graded(lab, changed(text, "+ 32", "+ 23"))
    assert scores(wrong) == [0]
    assert "the answer, 77," in failures(wrong)


def test_a_global_window_an_undrawn_result_and_an_animation(tmp_path):
    text = programs.GLOBAL_WINDOW
    lab, said = new(tmp_path, {"trees.py": text})
    assert list(lab.rubrics) == ["slide", "whole program"]
    assert "slide, because it is an animation" in said
    result = graded(lab, changed(text, '"brown"', '"red"', "30), 15", "30), 25"))
    assert scores(result)[:4] == [0, 2, 0, 0]


def test_a_program_that_polls_must_move_and_take_away(tmp_path):
    text = programs.LIGHTS
    lab, _ = new(tmp_path, {"ball.py": text}, "--key=Left", "--key=x")
    assert scores(graded(lab, changed(text, "checkKey", "getKey"))) == [2, 2, 2]
    copy = changed(text, "ball.move(-20, 0)", "ball = Circle(Point(80, 100), 10).draw(win)")
    assert scores(graded(lab, copy)) == [2, 0, 2]
    assert scores(graded(lab, changed(text, "ball.undraw()", "pass"))) == [2, 2, 0]


def test_an_endless_animation_is_marked_by_a_person(tmp_path):
    lab, _ = new(tmp_path, {"bounce.py": programs.BOUNCE})
    assert list(lab.rubrics) == lab.step_names == ["whole program"]
    assert list(lab.folder.glob("pictures/*.gif"))


def test_typed_numbers_are_varied_and_worked_out_globals_stay_secret(tmp_path):
    text = "RATE = 3\nhours = int(input('Hours? '))\npay = [RATE * hours][0] + 0.25\n"
    text += "def show():\n    print(hours, 'hours at', RATE, 'is', pay)\nshow()\nprint()\n"
    lab, _ = new(tmp_path, {"pay.py": text}, "--type=40")
    skeleton = lab.skeleton_copy.read_text()
    assert "RATE = 3" in skeleton and "hours" not in skeleton
    assert scores(graded(lab, changed(text, "hours, 'hours at'", "'At'")))[-1] == 2
    for wrong in "120.25", "RATE * hours + 0.75":
        assert scores(graded(lab, changed(text, "[RATE * hours][0] + 0.25", wrong)))[-1] == 0


def test_many_calls_and_a_caught_error(tmp_path):
    text = """class Purse:
    def __init__(self): self.coins = 0
    def add(self, coins):
        if coins < 0: raise ValueError
        self.coins += coins
    def count(self): return self.coins
def is_prime(n): return n > 1 and all(n % d for d in range(2, n))
purse = Purse()
try: purse.add(-1)
except ValueError: pass
purse.add(sum(is_prime(n) for n in range(60)))
print(purse.count())
"""
    lab, _ = new(tmp_path, {"purse.py": text})
    assert not lab.rubrics
    wrong = changed(text, "all(n % d for d in range(2, n))", "(n == 2 or n % 2 == 1)")
    assert scores(graded(lab, wrong))[:2] == [2, 0]


def test_two_windows_are_marked_by_a_person(tmp_path):
    lab, said = new(tmp_path, {"two.py": FACE.replace("head =", "other = GraphWin()\nhead =")})
    assert list(lab.rubrics) == lab.step_names and "several windows" in said


def test_a_data_file_is_given_and_an_old_output_is_not(tmp_path):
    text = "total = sum(map(int, open('sizes.txt')))\nprint(total)\n"
    text += "open('report.txt', 'w').write(str(total))\n"
    files = {"sum.py": text, "sizes.txt": "12\n30\n", "report.txt": "42"}
    lab, said = new(tmp_path, files)
    assert "Students are given sizes.txt." in said and not (lab.folder / "report.txt").exists()
    answer = "print('In all', sum(int(line) for line in open('sizes.txt')))"
    assert scores(graded(lab, {"lab.py": answer})) == [2]


@pytest.mark.parametrize(
    ("text", "says"),
    [("print(1 +)\n", "line 1"), ("x = 1\nprint(y)\n", "crashed"), ("import math\n", "nothing")],
)
def test_a_program_that_does_not_work_makes_no_lab(tmp_path, text, says):
    assert says in new(tmp_path, {"broken.py": text}, code=1)[1]
    assert os.listdir(tmp_path) == ["mine"]


@pytest.mark.parametrize(
    "text",
    [
        *(HOUSE, FACE, TARGETS, programs.BUTTON, programs.GLOBAL_WINDOW),
        "def f(x):\n\tif x:\n\t\treturn 1\n\t# the end\nprint(f(1))",
        "def f(é,\n      b): return é  # solution\nprint(f(1, 2)); print(3)",
        'def f():\n    return """a\n# b\n"""\n"""\nold = f()\n"""\nprint(f())',
        "import functools\n@functools.cache\ndef _f(x):\n    return x\nprint(_f(2))",
    ],
)
def test_markers_change_nothing_that_python_runs(text):
    assert ast.dump(ast.parse(marked(text, is_main=True))) == ast.dump(ast.parse(text))
    assert marked(marked(text, is_main=True), is_main=True) == marked(text, is_main=True)
