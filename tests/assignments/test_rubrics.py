"""Steps that a person marks."""

import json
import re
import zipfile

import pytest

from autograder.gradebook.notebook import cell_id, notebook_of, step_of
from autograder.lms.gradescope import autograder_zip
from autograder.lms.gradescope_run import results_of
from autograder.model.grade import ManualMark, Student, grade_of
from autograder.report import pages, terminal
from tests.assignments.making import ART, HUT, SCRIPT, built, graded, write_files


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    return built(tmp_path_factory.mktemp("art"), ART)


def test_there_is_no_total_until_a_person_marks_it(lab):
    result = graded(lab, {"drawing.py": SCRIPT})
    [window] = result.replay.scene().windows.values()
    assert len(window.items) == 3
    held = grade_of(Student("s"), result)
    assert (held.total, held.max_score, held.hold.kind) == (None, 10, "not marked yet")
    assert grade_of(Student("s"), result, {"my picture": ManualMark(comment="Hm")}).total is None
    assert grade_of(Student("s"), result, {"my picture": ManualMark(7)}).total == 7


def test_everyone_sees_the_rubric_and_the_crash(lab):
    result = graded(lab, {"art.py": SCRIPT.replace("Polygon", "Poligon")})
    assert result.steps[0].status == "not marked"
    for shown in terminal.progress(result), pages.student_page(result), notebook_of(result, ""):
        assert "Uses a loop (6)" in shown
        assert "Python does not know the name" in shown


@pytest.mark.parametrize(
    ("files", "total"),
    [({}, 0), ({"art.py": "# Ada\nfrom graphics import *\n"}, 0), ({"art.py": "if x\n"}, None)],
)
def test_no_work_is_zero_and_a_syntax_error_is_left_to_the_person(lab, files, total):
    assert grade_of(Student("s"), graded(lab, files)).total == total


def test_it_needs_no_solution_and_no_checks(lab, labkit, tmp_path):
    root = lab.folder.parents[1]
    labkit("verify", "art", "--mutate", cwd=root)
    labkit("release", "art", "--out", tmp_path, cwd=root)
    assert autograder_zip(lab)[1] == 10
    with zipfile.ZipFile(tmp_path / "art-pack.zip") as pack:
        pack.extractall(tmp_path)
    folder = tmp_path / "art-pack" / "art"
    labkit("check", cwd=folder, code=1)
    (folder / "art.py").write_text(SCRIPT)
    assert "Art: 10 points, which your instructor marks" in labkit("check", cwd=folder).stdout
    assert "no hint" in labkit("hint", cwd=folder).stdout
    receipt = labkit("handin", cwd=folder).stdout
    assert "Not marked yet: the 10 points" in receipt
    assert "0/" not in receipt.partition("Time:")[0]
    write_files(tmp_path, {"class/s1/art.py": SCRIPT})
    said = labkit("grade", "art", tmp_path / "class", "--out", tmp_path / "out", cwd=root).stdout
    assert "not marked yet: s1" in said
    assert (tmp_path / "out/thumbnails/s1.svg").is_file()


def test_checked_and_marked_steps_add_up(tmp_path):
    settings = HUT["labs/hut/lab.toml"] + '[[steps]]\nname = "looks"\nrubric = { Tidy = 2 }\n'
    result = graded(built(tmp_path, HUT | {"labs/hut/lab.toml": settings}), {"hut.py": SCRIPT})
    assert "10/10 points, and 2 more" in terminal.progress(result)
    assert grade_of(Student("s"), result, {"looks": ManualMark(1.5)}).total == 11.5
    cells = json.loads(notebook_of(result, ""))["cells"]
    ids = [cell["metadata"].get("nbgrader", {}).get("grade_id") for cell in cells]
    assert [step_of(found) for found in ids if found][:3] == ["frame", "front door", "roof-top"]


@pytest.mark.parametrize("name", ["race", "roof-top", "a b", "Button.clicked", "a-u20-b", "x -u"])
def test_a_cells_id_is_safe_and_leads_back_to_its_step(name):
    assert re.fullmatch(r"[\w-]+", cell_id(name))
    assert step_of(cell_id(name)) == name


def test_gradescope_is_told_that_a_person_marks_it(tmp_path):
    lab = built(tmp_path, ART)
    result = graded(lab, {"art.py": SCRIPT.replace("win.close", "win.clos")})
    results = results_of(result, result)
    assert results["output"].startswith("NOT YET GRADED. Your instructor marks 10 points.")
    assert "clos" in results["output"]
    assert "Uses a loop (6)" in results["tests"][-1]["output"]
    assert autograder_zip(lab)[1] == 10
