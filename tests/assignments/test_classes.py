"""A lab of classes in their own files, and a main program."""

import zipfile

import pytest

from autograder.authoring.verify import verify
from autograder.model.errors import LabError
from autograder.model.lab import load_lab
from autograder.release.pack import release, require_passable
from tests.assignments.making import (
    BUTTON,
    DOOR,
    DOORS,
    IMPORT,
    MAIN,
    built,
    graded,
    scores,
    write_files,
)

RIGHT = {"doors.py": MAIN, "button.py": BUTTON, "door.py": DOOR}
TRIAL = """win = GraphWin()
b = Button(win, Point(1, 1), "x")
while not b.clicked(win.getMouse()):
    pass
"""
ALL_IN_ONE = BUTTON + DOOR.replace("from button import Button", "") + MAIN[MAIN.index("def") :]


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return built(tmp_path_factory.mktemp("doors"), DOORS)


def skeletons(lab):
    return {name: (lab.folder / name).read_text() for name in lab.program_files}


def test_each_marked_file_gets_a_skeleton(lab):
    assert list(skeletons(lab)) == ["doors.py", "button.py", "door.py"]
    assert [lab.role_of(name) for name in ("door.py", "doors_plus.py")] == ["program", "other"]
    assert {step.status for step in graded(lab, skeletons(lab)).steps} == {"not started"}


def test_known_answers_replace_one_class(tmp_path):
    wrong = "# Says: describe_yourself\nclass Door:\n    def __init__(self, win, center):\n"
    wrong += "        Button(win, center, 'closed')\n"
    lab = built(tmp_path, DOORS | {"solutions/doors/wrong/Door/mute.py": wrong})
    problems, answers = verify(lab, 1)
    assert (problems, len(answers)) == ([], 2)


def renamed(old, new, imports=False):
    files = {name.replace(f"{old}.py", f"{new}.py"): text for name, text in RIGHT.items()}
    if imports:
        return {name: text.replace(f"from {old} ", f"from {new} ") for name, text in files.items()}
    return files


FORMS = {
    "as asked": RIGHT,
    "capital": renamed("button", "Button", imports=True),
    "capital, imported small": renamed("button", "Button"),
    "numbered": renamed("button", "button-1"),
    "own name": renamed("button", "widgets", imports=True),
    "main renamed": renamed("doors", "lab 7"),
    "one file": {"doors.py": ALL_IN_ONE},
    "one file, otherwise named": {"game.py": ALL_IN_ONE},
    "one file, named for a class": {"door.py": ALL_IN_ONE},
    "no def main": RIGHT
    | {"doors.py": f"{IMPORT}from door import *\nDoor(GraphWin(), Point(5, 5))"},
}


@pytest.mark.parametrize("files", FORMS.values(), ids=FORMS)
def test_the_work_is_found_however_it_is_filed(lab, files):
    assert scores(graded(lab, files)) == [2, 2, 3, 3]


def test_work_beside_untouched_skeletons_is_the_work(lab):
    assert graded(lab, skeletons(lab) | {"doors.py": ALL_IN_ONE}).score == 10
    assert graded(lab, skeletons(lab) | renamed("button", "button (1)")).score == 10


def test_an_endless_animation_does_not_stop_the_checks_of_a_class_in_its_file(lab):
    source = ALL_IN_ONE.replace("win.getMouse()", "while True: update(30)").replace("main", "show")
    assert scores(graded(lab, {"doors.py": source})) == [2, 2, 3, 3]


def test_a_trial_under_a_class_does_not_stop_its_checks(lab):
    assert scores(graded(lab, RIGHT | {"button.py": BUTTON + TRIAL}))[:3] == [2, 2, 3]


@pytest.mark.parametrize(
    ("absent", "step", "earned"), [("door.py", 2, [2, 2, 0, 0]), ("doors.py", 3, [2, 2, 3, 0])]
)
def test_a_missing_file_is_named_and_costs_its_steps(lab, absent, step, earned):
    result = graded(lab, {name: text for name, text in RIGHT.items() if name != absent})
    assert scores(result) == earned
    assert all(found.is_scored for found in result.steps)
    assert result.steps[step].failures[0].message == f"I cannot find your file {absent}."


@pytest.mark.parametrize(
    ("name", "earned"), [("door.py", [2, 2, 0, 0]), ("doors.py", [2, 2, 3, 0])]
)
def test_a_syntax_error_leaves_the_other_files_their_points(lab, name, earned):
    result = graded(lab, RIGHT | {name: RIGHT[name] + "if x\n"})
    assert scores(result) == earned
    assert result.steps[earned.index(0)].failures[0].file == name


def test_the_librarys_button_earns_nothing(lab):
    result = graded(lab, RIGHT | {"button.py": "from graphics_ext import Button\n"})
    assert [step.status for step in result.steps[:2]] == ["not started"] * 2


def test_a_failure_names_the_method_and_the_calls_before_it(lab):
    result = graded(lab, RIGHT | {"button.py": BUTTON.replace("< 20", "> 20")})
    assert scores(result) == [2, 0, 3, 3]
    [failure] = result.steps[1].failures
    assert failure.call == (
        "I called button.clicked(Point(60.0, 50.0)), after:\n"
        "  button = Button(window, Point(50.0, 50.0), 'Quit')\n"
        "  button.activate()"
    )
    assert (failure.file, failure.source[:21]) == ("button.py", "return self.is_active")


def test_a_method_with_other_parameters_is_named(lab):
    result = graded(lab, RIGHT | {"button.py": BUTTON.replace("(self, point)", "(point)")})
    [failure] = result.steps[1].failures
    assert failure.hint == "Start it with `def clicked(self, point):`"
    assert (failure.file, failure.source) == ("button.py", "def clicked(point):")


def test_a_misspelt_class_is_named(lab):
    result = graded(lab, RIGHT | {"door.py": DOOR.replace("class Door", "class door")})
    assert "Rename that to `Door`" in result.steps[2].failures[0].hint


def test_a_main_file_with_no_markers_is_given(tmp_path):
    unmarked = "".join(line for line in MAIN.splitlines(True) if "###" not in line)
    lab = built(tmp_path, DOORS | {"solutions/doors/doors.py": unmarked})
    assert verify(lab, 1)[0] == []
    assert graded(lab, {"button.py": BUTTON, "door.py": DOOR}).score == 10


def test_a_student_gets_skeletons_and_hands_in_every_file(lab, labkit, tmp_path):
    with zipfile.ZipFile(release(lab, None, tmp_path)) as pack:
        assert not any(b"knob_of_the" in pack.read(name) for name in pack.namelist())
        pack.extractall(tmp_path)
    folder = tmp_path / "doors-pack" / "doors"
    write_files(folder, RIGHT)
    labkit("update", folder, cwd=folder)  # the pack is the folder that they have changed
    assert "10/10" in labkit("check", cwd=folder).stdout
    labkit("handin", cwd=folder)
    with zipfile.ZipFile(folder / "doors-handin.zip") as handin:
        assert {name for name in handin.namelist() if name.endswith(".py")} == RIGHT.keys()


@pytest.mark.parametrize(
    ("name", "words"),
    [("door.py", "is not the skeleton"), ("notes.md", "holds the solution at .*door.py")],
)
def test_a_modules_solution_stops_the_release(tmp_path, name, words):
    lab = built(tmp_path, DOORS)
    (lab.folder / name).write_text(DOOR.replace("###", "#").replace("SOLUTION", ""))
    with pytest.raises(LabError, match=words):
        release(lab, None, tmp_path)


@pytest.mark.parametrize("role", ["given", "editable"])
def test_a_finished_class_that_is_a_step_is_refused(tmp_path, role):
    files = DOORS | {"labs/doors/door.py": DOOR.replace("SOLUTION", "").replace("###", "#")}
    del files["solutions/doors/door.py"]
    files["labs/doors/lab.toml"] = f'{role} = ["door.py"]\n' + files["labs/doors/lab.toml"]
    with pytest.raises(LabError, match="gives students `Door`, which is a step"):
        built(tmp_path, files)
    with pytest.raises(LabError, match="NOT released"):
        require_passable(load_lab(tmp_path / "labs/doors"))


def test_a_missing_method_is_not_mistaken_for_another_of_the_labs(lab):
    result = graded(lab, RIGHT | {"button.py": BUTTON.replace("def activate", "def reset")})
    [failure] = result.steps[1].failures
    assert failure.message == "Your `Button` has no method called `activate`."
    assert failure.hint.startswith("Write `def activate`")


def test_a_method_without_self_is_told_so(lab):
    button = BUTTON.replace("def activate(self)", "def activate()")
    [failure] = graded(lab, RIGHT | {"button.py": button}).steps[1].failures
    assert "self" in failure.hint


def test_an_error_in_another_steps_method_is_told_as_such(lab):
    result = graded(lab, RIGHT | {"button.py": BUTTON.replace("setStyle", "setstyle")})
    making, clicking = (step.failures[0].message for step in result.steps[:2])
    assert clicking == f"{making}\nI cannot check `Button.clicked` until `Button.__init__` works."
