import pytest

from autograder.submissions.program import Chooser
from tests.grading.samples import LAB, PARTLY, RIGHT, SKELETON, read, zipped

CHOOSER = Chooser(LAB)
LAB_FILES = {
    name: (LAB.folder / name).read_bytes()
    for name in ("check.py", "sample.py", "test_frogs.py", "skeleton.txt", "checks/track.py")
}
NOT_CANDIDATES = LAB_FILES | {
    "graphics.py": b"class GraphWin: pass",
    "graphics_ext/frog.py": b"class Frog: pass",
    "frogs_plus.py": PARTLY,
    "frogs_plus (1).py": PARTLY,
    "update.py": b"from autograder.student.update import update_beside",
    "conftest.py": b"x = 1",
    "__MACOSX/._frogs.py": b"\0",
    ".ipynb_checkpoints/frogs-checkpoint.py": PARTLY,
}


@pytest.fixture
def choose(tmp_path):
    return lambda files: CHOOSER.choose(read(tmp_path, files))


@pytest.mark.parametrize("others", [{}, NOT_CANDIDATES], ids=["alone", "among others"])
@pytest.mark.parametrize(
    "name",
    [
        *("Frogs.py", "FROGS.PY", "frogs (1).py", "frogs-1.py", "frogs.py.txt", "frogs.py.py"),
        *("frogs.txt", "frogs", "lab 1.py", "grenouilles é.py", "lab/frogs.py", "a/b/c/Frogs.py"),
    ],
)
def test_a_wrongly_named_file_is_graded_with_a_note(choose, name, others):
    folder = name.rpartition("/")[0] + "/" * ("/" in name)
    program, notes = choose({folder + key: data for key, data in others.items()} | {name: RIGHT})
    assert program.files[program.main] == RIGHT
    assert program.main.endswith(".py")
    assert f"`{name}`" in notes[0]


@pytest.mark.parametrize(
    "files",
    [
        {"frogs.py": RIGHT} | NOT_CANDIDATES,
        {"frogs.py": RIGHT, "frogs (1).py": RIGHT.replace(b"\n", b"\r\n")},
        {"frogs.py": RIGHT, "scratch.py": b"print(1)"},
        {"frogs-handin.zip": zipped({"frogs.py": RIGHT, "handin.json": "{}"})},
    ],
)
def test_the_right_name_needs_no_note(choose, files):
    program, notes = choose(files)
    assert (program.files[program.main], notes) == (RIGHT, [])


@pytest.mark.parametrize(
    "files",
    [
        {"frogs.py": RIGHT, "frogs_old.py": PARTLY},
        {"frogs.py": RIGHT, "frogs-handin.zip": zipped({"frogs.py": PARTLY})},
        {"lab/frogs.py": RIGHT, "lab/backup/frogs.py": PARTLY},
        {"frogs.py": SKELETON, "frogs (1).py": RIGHT},
        {"frogs.py": b"# Student One\r\n" + SKELETON.replace(b"\n", b"\r\n"), "mine.py": RIGHT},
        {"frogs.py": SKELETON, "deeper/frogs.py": RIGHT},
        {"frogs.py": b"", "Frogs.py.txt": RIGHT},
        {"mine.py": RIGHT, "scratch.py": b"print(1)"},
        {"mine.py": RIGHT, "try_it.py": b"import mine\nmine.main()"},
        {"mine.py": RIGHT, "try_frogs.py": b"import mine\nmine.main()"},
        {"test_frogs.py": LAB_FILES["test_frogs.py"], "frogs/frogs.py": RIGHT},
        {"outer.zip": zipped({"inner.zip": zipped({"lab\\frogs.py": RIGHT})})},
        {"frogs.py": RIGHT, "broken.zip": b"PK"},
    ],
)
def test_the_real_work_is_found_among_others(choose, files):
    program, notes = choose(files)
    assert program.files[program.main] == RIGHT
    assert notes


@pytest.mark.parametrize(
    "names", [("Frogs.py", "frogs (1).py"), ("a/frogs.py", "b/frogs.py"), ("one.py", "two.py")]
)
def test_two_different_answers_are_ambiguous(choose, names):
    problem, _ = choose(dict(zip(names, [RIGHT, PARTLY], strict=True)))
    assert problem.kind == "Ambiguous files"
    assert all(name in problem.message for name in names)


def test_the_labs_own_files_are_not_an_answer(choose):
    problem, _ = choose(NOT_CANDIDATES)
    assert problem.kind == "File missing"


@pytest.mark.parametrize("name", ["frogs_plus.py", "frogs.ipynb"])
def test_work_beside_an_untouched_skeleton_is_left_to_a_person(choose, name):
    problem, _ = choose({"frogs.py": SKELETON, name: RIGHT})
    assert problem.kind == "File missing" and name in problem.message


LARGE = bytes(9 << 20)


@pytest.mark.parametrize(
    "files",
    [
        {"frogs.py": LARGE, "frogs_old.py": PARTLY},
        {"frogs.py": SKELETON, "work.rar": b"Rar!"},
        {"frogs.py": RIGHT + b"\nimport pond", "pond.py": LARGE},
        {"frogs.py": RIGHT + b"\nPICTURE = 'pond.gif'", "pond.gif": LARGE},
    ],
    ids=["the program", "an archive", "a helper", "a picture"],
)
def test_nothing_is_graded_without_an_unread_file_that_may_matter(choose, files):
    assert choose(files).program.kind == "Not read"


def test_a_helper_comes_along_under_the_name_that_it_is_imported_by(choose):
    main = b"from steps import*\nmain()"
    program, _ = choose({"x/frogs-2.py": main, "x/steps-2.py": RIGHT, "x/pond-1.gif": b"GIF"})
    assert program.main == "frogs-2.py"
    assert program.files == {"frogs-2.py": main, "steps.py": RIGHT, "pond-1.gif": b"GIF"}


def test_the_checks_stay_behind_and_extras_come_along(choose):
    program, _ = choose(LAB_FILES | {"frogs.py": RIGHT, "frogs_plus.py": PARTLY})
    assert set(program.files) == {"frogs.py", "frogs_plus.py"}


def test_a_lone_file_with_nothing_of_this_lab_gets_no_score(choose):
    assert choose({"hw2.py": "print(1 + 1)\n"}).program.kind == "File missing"
