"""What a handout leaves to the student costs nothing: coordinates, wording, order of clicks."""

import pytest

from tests.assignments.making import BEGIN, END, HUT, IMPORT, SCRIPT, built, graded, scores

PLATE = f"""{IMPORT}win = GraphWin("Plate", 300, 150)
centre, rim = win.getMouse(), win.getMouse()
radius = abs(rim.x - centre.x)
Circle(centre, radius).draw(win).setFill("red")
half = radius / 2
Rectangle(Point(centre.x - half, centre.y - half), Point(centre.x + half, centre.y + half)).draw(win)
print("Across:", 2 * radius)
"""  # noqa: E501
CHECKS = """from autograder.checks import *
def play(student, rim_first):
    run = student.start_program()
    centre, rim = run.window.at(0.5, 0.5), run.window.at(0.7, 0.5)
    for click in [rim, centre] if rim_first else [centre, rim]:
        run.click(click)
    return run, centre, rim
@step("plate", points=4)
@or_with(rim_first=True)
def test_plate(student, rim_first=False):
    run, centre, rim = play(student, rim_first)
    plate = expect(run.window).to_show(circle(centre, fill="red"))
    expect(run.window).to_show(circle(plate.center, plate.radius))
@step("toast", points=3)
@or_with(rim_first=True)
def test_toast(student, rim_first=False):
    run, centre, rim = play(student, rim_first)
    expect(run.window).to_show(square(centre, rim[0] - centre[0]), square())
@step("size", points=3)
def test_size(student):
    run, *clicks = play(student, False)
    (x1, _), (x2, _) = map(run.window.own_coordinates, clicks)
    expect(run, "the diameter").to_report(2 * (x2 - x1))
"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    steps = "".join(f'[[steps]]\nname = "{name}"\n' for name in ("plate", "toast", "size"))
    files = {
        "labs/plate/lab.toml": f'title = "Plate"\n{steps}',
        "labs/plate/test_plate.py": CHECKS,
        "solutions/plate/plate.py": f"{BEGIN}\n{PLATE}{END}\n",
    }
    return built(tmp_path_factory.mktemp("plate"), files)


def changed(lab, old, new):
    assert old in PLATE
    return graded(lab, {"plate.py": PLATE.replace(old, new)})


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("150)\n", "150)\nwin.setCoords(-1, -1, 1, 1)\n"),
        ("150)\n", "600)\nwin.setCoords(0, 7, 7, 0)\n"),
        ("centre, rim =", "rim, centre ="),
        ('"red"', '"red2"'),
        ("win = ", "import time\ntime.sleep(2)\nwin = "),
        ("win = ", "input('Press <Enter> to begin')\nwin = "),
        ("win.getMouse(), ", "win.getMouse(), time.sleep(3) or "),
        ('print("Across:", 2 * radius)', 'Text(rim, f"d={2 * radius:.1f}.").draw(win)'),
        ("2 * radius)", "2 * radius)\nwin.trans = 'mine'\nwin.getMouse()"),
    ],
)
def test_a_free_choice_costs_nothing(lab, old, new):
    assert scores(changed(lab, old, new)) == [4, 3, 3]


def test_a_real_question_is_not_answered_with_enter(lab):
    result = changed(lab, "win = ", "size = int(input('Enter a size: '))\nwin = ")
    assert "asked for input in the terminal" in result.steps[0].failures[0].message


def test_the_coordinates_outlast_the_window(lab):
    source = PLATE.replace("150)\n", "150)\nwin.setCoords(0, 0, 9, 9)\n") + "win.close()\n"
    assert graded(lab, {"plate.py": source}).score == 10


def test_an_oblong_is_no_square_and_the_first_try_is_told(lab):
    result = changed(lab, "centre.y + half", "centre.y + half + 9")
    assert scores(result) == [4, 0, 3]
    assert "pixels (150, 75), (210, 75)." in result.steps[1].failures[0].call


def test_a_crash_in_a_try_that_was_given_up_costs_nothing(lab):
    source = PLATE.replace("centre, rim =", "rim, centre =")
    source = source.replace("half = ", "assert rim.x > centre.x\nhalf = ")
    assert scores(graded(lab, {"plate.py": source})) == [4, 3, 0]


def test_a_wrong_number_is_told_beside_the_right_one(lab):
    [failure] = changed(lab, "2 * radius", "radius").steps[2].failures
    assert "the diameter, 120, in the window or the terminal. I saw 60.0." in failure.message


def test_after_a_crash_the_hint_is_about_the_crash(lab):
    result = changed(lab, "Circle(centre, radius)", "Circle(Point(1, 2, 3), radius)")
    assert result.crash.message == "`Point` takes 2 values, but this call gives it 3."
    assert result.steps[0].failures[0].hint.startswith("Mend that first. Check the call's brackets")


def test_a_picture_that_earns_nothing_is_pointed_out(lab):
    result = graded(lab, {"plate.py": f"{IMPORT}Line(Point(0, 0), Point(9, 9)).draw(GraphWin())\n"})
    assert result.score == 0
    assert "mark it by eye" in result.notes[-1]
    assert not any("by eye" in note for note in graded(lab, {"plate.py": PLATE}).notes)


def test_either_input_may_draw_like_the_solution(tmp_path):
    checks = """from autograder.checks import *
@step("frame", points=2)
@or_with(clicks=["click 250,120", "click 50,250"])
def test_frame(student, clicks=["click 50,250", "click 250,120"]):
    run = student.start_program()
    student.give(clicks)
    student.draws_like_solution(run.window)
"""
    files = {"labs/hut/lab.toml": 'title = "Hut"\n[[steps]]\nname = "frame"\n'}
    lab = built(tmp_path, HUT | files | {"labs/hut/test_hut.py": checks})
    picky = SCRIPT.replace("Rectangle(a, b).draw(win)", "if a.x > b.x: Rectangle(a, b).draw(win)")
    assert scores(graded(lab, {"hut.py": picky})) == [2]
    assert scores(graded(lab, {"hut.py": SCRIPT.replace("Rectangle(a", "Oval(a")})) == [0]
