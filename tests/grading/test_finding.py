import unicodedata

import pytest

from autograder.grading.choosing import own_names
from autograder.grading.finding import find_handins
from autograder.grading.handin import read_work
from autograder.model.errors import LabkitError
from tests.grading.samples import LAB, write, zipped

HANDIN = zipped({"frogs.py": "c", "handin.json": "{}"})
CLUTTER = {"__MACOSX/._x_1_2_frogs.py": "", ".DS_Store": ""}
CANVAS = {
    "onestudent_101_9001_frogs.py": "a",
    "onestudent_101_9002_my_2_helpers.py": "h",
    "deuxélève_LATE_102_9003_frogs-1.py": "b",
    "onestudent_103_9004_frogs-handin.zip": HANDIN,
    "de_la_four_104_text.html": "d",
    "_105_9005_1_2_frogs.py": "e",
    "LATE_anon_aB3xZ_9006_frogs.py": "f",
}
FROM_CANVAS = {
    "101": ("onestudent", (), {"frogs.py": b"a", "my_2_helpers.py": b"h"}),
    "102": ("deuxélève", ("late",), {"frogs-1.py": b"b"}),
    "103": ("onestudent", (), {"frogs-handin.zip/frogs.py": b"c"}),
    "104": ("de_la_four", (), {"text.html": b"d"}),
    "105": ("", (), {"1_2_frogs.py": b"e"}),
    "anon_aB3xZ": ("", ("late",), {"frogs.py": b"f"}),
}
MOODLE = {
    "Student One_71_assignsubmission_file/frogs.py": "a",
    "Student One_71_assignsubmission_onlinetext/onlinetext.html": "t",
    "Student One_72_assignsubmission_file_/frogs-handin.zip": HANDIN,
    unicodedata.normalize("NFD", "Élève Deux_73_assignsubmission_file_my_frogs.py"): "b",
    "学生_74_assignsubmission_file/lab/frogs.py": "d",
}
FROM_MOODLE = {
    "71": ("Student One", (), {"frogs.py": b"a", "onlinetext.html": b"t"}),
    "72": ("Student One", (), {"frogs-handin.zip/frogs.py": b"c"}),
    "73": ("Élève Deux", (), {"my_frogs.py": b"b"}),
    "74": ("学生", (), {"lab/frogs.py": b"d"}),
}


def find(path, out=None):
    return find_handins(path, out, own_names(LAB))


def contents(path):
    handins = find(path).handins
    return {each.id: (each.name, each.remarks, read_work(each).files) for each in handins}


def ids(path, out=None):
    return sorted(each.id for each in find(path, out).handins)


def within(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


PACKINGS = {
    "unpacked": lambda top, files: write(top, files),
    "unpacked in a folder": lambda top, files: write(top, within("download", files)),
    "unpacked beside the zip": lambda top, files: write(top, files | {"all.zip": zipped(files)}),
    "zipped": lambda top, files: write(top, {"a.zip": zipped(files)}) / "a.zip",
    "zipped again": lambda top, files: write(top, {"a.zip": zipped(within("b", files))}) / "a.zip",
    "the zip alone in a folder": lambda top, files: write(top, {"a.zip": zipped(files)}),
}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize(
    ("download", "students"),
    [(CANVAS, FROM_CANVAS), (MOODLE, FROM_MOODLE)],
    ids=["canvas", "moodle"],
)
def test_a_download_is_read_as_it_comes(tmp_path, packing, download, students):
    assert contents(PACKINGS[packing](tmp_path, download | CLUTTER)) == students


def test_utf8_names_are_read_from_a_zip_that_does_not_flag_them(tmp_path):
    data = zipped({"XXlXXve_7_8_frogs.py": "a"}).replace(b"XXlXXve", "élève".encode())
    assert contents(write(tmp_path, {"a.zip": data}) / "a.zip")["7"][0] == "élève"


@pytest.mark.parametrize("packing", ["unpacked", "zipped", "zipped again"])
def test_a_folder_or_a_zip_for_each_student(tmp_path, packing):
    files = {"s01/frogs.py": "a", "s02.zip": HANDIN, "frogs.py": "", "mine.py": "", "list.csv": ""}
    found = find(PACKINGS[packing](tmp_path, files))
    assert [each.id for each in found.handins] == ["s01", "s02"]
    assert found.ignored == ["frogs.py", "list.csv", "mine.py"]


@pytest.mark.parametrize("ending", [".zip", ".py", "/frogs.py"])
@pytest.mark.parametrize(
    "names", [["cs_101_2026_a", "cs_101_2026_b"], ["a_1_2026_x", "b_1_2026_x"]]
)
def test_names_that_only_resemble_canvas_are_not_merged(tmp_path, names, ending):
    assert ids(write(tmp_path, {name + ending: HANDIN for name in names})) == names


def test_one_escaping_name_costs_only_its_student(tmp_path):
    files = {"s01/frogs.py": "a", "s02/frogs.py": "b", "s02/../s01/frogs.py": "c", "../x.py": ""}
    students = contents(write(tmp_path, {"a.zip": zipped(files)}) / "a.zip")
    assert {key: value[2] for key, value in students.items()} == {
        "s01": {"frogs.py": b"a"},
        "s02": {},
    }


@pytest.mark.parametrize(
    "files",
    [
        {"frogs.py": ""},
        {"frogs.py": "", "helper.py": ""},
        {"frogs.py": "", "lab.toml": "", "checks/game.py": "", "mine/a.py": ""},
    ],
)
def test_one_students_folder_is_a_class_of_one(tmp_path, files):
    assert ids(write(tmp_path / "s01", files)) == ["s01"]


def test_a_students_own_folders_are_not_students(tmp_path):
    assert ids(write(tmp_path, {"s01/old/frogs.py": "a", "s01/new/frogs.py": "b"})) == ["s01"]


def test_results_are_never_a_student(tmp_path):
    report = {".labkit/contents.json": "{}", "index.html": "", "students/s01.html": ""}
    write(tmp_path, {"s01/frogs.py": ""} | within("old", report) | within("all/a", report))
    write(tmp_path / "s02", {".labkit/contents.json": "{}", "frogs.py": ""})
    (tmp_path / "new").mkdir()
    assert ids(tmp_path, tmp_path / "new") == ["s01", "s02"]


@pytest.mark.parametrize("out", [".", "s01", "s01/report"])
def test_results_may_not_go_among_students_files(tmp_path, out):
    with pytest.raises(LabkitError, match="mix results"):
        find(write(tmp_path, {"s01/frogs.py": ""}), tmp_path / out)


@pytest.mark.parametrize(("name", "why"), [("", "no submissions"), ("a.zip", "damaged")])
def test_no_class_is_an_error(tmp_path, name, why):
    with pytest.raises(LabkitError, match=why):
        find(write(tmp_path, {name or "list.csv": "a"}) / name)
