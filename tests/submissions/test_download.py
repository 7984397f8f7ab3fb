import unicodedata

import pytest

from autograder.model.errors import LabkitError
from autograder.submissions.arrival import latest
from autograder.submissions.download import find_work
from autograder.submissions.program import Chooser
from tests.grading.samples import LAB, PARTLY, RIGHT, tarred, write, zipped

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


BLACKBOARD = {
    "Lab_1_s_01_attempt_2030-01-30-09-00-00.txt": "Name: Student One (s_01)\nAssignment: Lab_1",
    "Lab_1_s_01_attempt_2030-01-30-09-00-00_frogs.py": "old",
    "Lab_1_s_01_attempt_2030-01-31-08-00-00_frogs.py": "a",
    "Lab_1_9002_attempt_2030-01-30-10-00-00.txt": "Nom : Élève Deux (9002)\r\n",
    "Lab_1_9002_attempt_2030-01-30-10-00-00_frogs-handin.zip": HANDIN,
}
FROM_BLACKBOARD = {
    "s_01": ("Student One", (), {"frogs.py": b"a"}),
    "9002": (
        "Élève Deux",
        (),
        {"frogs-handin.zip/frogs.py": b"c", "receipt.txt": "Nom : Élève Deux (9002)\r\n".encode()},
    ),
}
BRIGHTSPACE = {
    "index.html": "",
    "501-77 - Student One - Jan 30, 2030 100 PM/frogs.py": "a",
    "501-77 - Student One - Jan 30, 2030 1230 PM/frogs.py": "old",
    "501-77 - Student One - Jan 30, 2030 900 AM/frogs.py": "older",
    "502-77 - s02 - Élève Deux - 3 February 2030 1405 - my - frogs.py": "b",
}
FROM_BRIGHTSPACE = {
    "501": ("Student One", (), {"frogs.py": b"a"}),
    "502": ("Élève Deux", (), {"my - frogs.py": b"b"}),
}
GITHUB = {
    "lab-1-submissions/lab-1-one-student/frogs.py": "a",
    "lab-1-submissions/lab-1-one-student/.git/config": "",
    "lab-1-submissions/lab-1-Deux2/frogs.py": "b",
}
FROM_GITHUB = {"one-student": ("", (), {"frogs.py": b"a"}), "Deux2": ("", (), {"frogs.py": b"b"})}
GRADESCOPE = {
    "assignment_5_export/submission_11/frogs.py": "a",
    "assignment_5_export/submission_12/frogs.py": "b",
    "assignment_5_export/submission_metadata.yml": """---
submission_11:
  :submitters:
  - :name: Student One
    :sid: '007'
    :email: s01@example.edu
  - :name: Student Three
    :sid:
    :email: s03@example.edu
  :created_at: 2030-01-30 12:00:00.000000000 Z
""",
}
FROM_GRADESCOPE = {
    "s01@example.edu": ("Student One", (), {"frogs.py": b"a"}),
    "s03@example.edu": ("Student Three", (), {"frogs.py": b"a"}),
    "submission_12": ("", (), {"frogs.py": b"b"}),
}
DOWNLOADS = {
    "canvas": (CANVAS, FROM_CANVAS),
    "moodle": (MOODLE, FROM_MOODLE),
    "blackboard": (BLACKBOARD, FROM_BLACKBOARD),
    "brightspace": (BRIGHTSPACE, FROM_BRIGHTSPACE),
    "github": (GITHUB, FROM_GITHUB),
    "gradescope": (GRADESCOPE, FROM_GRADESCOPE),
}


def find(path, out=None):
    return find_work(path, Chooser(LAB), out)


def contents(path):
    """Each sender's name, remarks and last files."""
    parcels, found = dict(find(path).parcels), {}
    for parcel in find(path).parcels:
        arrival = parcel.arrival
        if arrival == latest([other for other in parcels if other.id == arrival.id]):
            found[arrival.id] = (
                arrival.name,
                ("late",) if arrival.is_late else (),
                parcel.read().files,
            )
    return found


def ids(path, out=None):
    return sorted(parcel.arrival.id for parcel in find(path, out).parcels)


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
@pytest.mark.parametrize("platform", DOWNLOADS)
def test_a_download_is_read_as_it_comes(tmp_path, packing, platform):
    download, students = DOWNLOADS[platform]
    assert contents(PACKINGS[packing](tmp_path, download | CLUTTER)) == students


@pytest.mark.parametrize("others", [{}, CANVAS])
@pytest.mark.parametrize(
    "name", ["a_assignsubmission_file_b.txt", "a_b_attempt_2030-01-30-09-00-00_c.txt"]
)
def test_a_students_own_file_name_does_not_change_the_platform(tmp_path, name, others):
    files = others | {"five_107_9007_frogs.py": "a", f"five_107_9008_{name}": "b"}
    parcels = find(write(tmp_path, files)).parcels
    assert {parcel.arrival.platform for parcel in parcels} == {"canvas"}
    assert contents(tmp_path)["107"][2] == {"frogs.py": b"a", name: b"b"}


def test_two_canvas_downloads_in_one_folder_give_the_later_attempt(tmp_path):
    files = {"one_101_5_frogs.py": "old", "one_101_9_frogs-1.py": "new"}
    assert contents(write(tmp_path, files))["101"][2] == {"frogs-1.py": b"new"}


def test_brightspace_attempts_whose_times_cannot_be_read_are_not_chosen_between(tmp_path):
    files = {"501-77 - One - 30 janv. 2030 900/frogs.py": RIGHT}
    files["501-77 - One - 2 févr. 2030 900/frogs.py"] = PARTLY
    [parcel] = find(write(tmp_path, files)).parcels
    assert Chooser(LAB).choose(parcel.read()).program.kind == "Ambiguous files"


def test_damaged_gradescope_metadata_is_named(tmp_path):
    write(tmp_path, GRADESCOPE | {"assignment_5_export/submission_metadata.yml": "{"})
    with pytest.raises(LabkitError, match=r"cannot read submission_metadata\.yml"):
        find(tmp_path)


@pytest.mark.parametrize("packing", ["unpacked", "zipped", "zipped again", "unpacked in a folder"])
def test_files_that_keep_their_own_names_are_not_one_student(tmp_path, packing):
    names = ["frogs", "frogs(1)", "frogs - Student One"]
    assert ids(PACKINGS[packing](tmp_path, {f"{name}.py": RIGHT for name in names})) == sorted(
        names
    )


def test_two_such_files_are_two_pieces_of_work(tmp_path):
    assert ids(write(tmp_path, {"frogs.py": RIGHT, "lab1.py": PARTLY})) == ["frogs", "lab1"]


def test_no_students_work_is_passed_over_for_its_form(tmp_path):
    files = {"s01/frogs.py": RIGHT, "s02/frogs.py": RIGHT, "s03.py": RIGHT, "s04.rar": ""}
    files |= {"s05.ipynb": "", "s06.tar.gz": tarred({"frogs.py": RIGHT})}
    assert ids(write(tmp_path, files)) == [f"s0{number}" for number in range(1, 7)]


def test_a_students_folder_that_is_a_link_is_not_followed(tmp_path):
    private = write(tmp_path / "private", {"frogs.py": RIGHT})
    (write(tmp_path / "class", {"s01/frogs.py": "a"}) / "s02").symlink_to(private)
    assert contents(tmp_path / "class")["s02"][2] == {}


def test_utf8_names_are_read_from_a_zip_that_does_not_flag_them(tmp_path):
    data = zipped({"XXlXXve_7_8_frogs.py": "a"}).replace(b"XXlXXve", "élève".encode())
    assert contents(write(tmp_path, {"a.zip": data}) / "a.zip")["7"][0] == "élève"


@pytest.mark.parametrize("packing", ["unpacked", "zipped", "zipped again"])
def test_a_folder_or_a_zip_for_each_student(tmp_path, packing):
    files = {"s01/frogs.py": "a", "s02.zip": HANDIN, "frogs.py": "", "mine.py": "", "list.csv": ""}
    found = find(PACKINGS[packing](tmp_path, files))
    assert [parcel.arrival.id for parcel in found.parcels] == ["s01", "s02"]
    assert [item.name for item in found.ignored] == ["frogs.py", "list.csv", "mine.py"]


@pytest.mark.parametrize("ending", [".zip", ".py", "/frogs.py"])
@pytest.mark.parametrize(
    "names", [["cs_101_2026_a", "cs_101_2026_b"], ["a_1_2026_x", "b_1_2026_x"]]
)
def test_names_that_only_resemble_canvas_are_not_merged(tmp_path, names, ending):
    assert ids(write(tmp_path, {name + ending: HANDIN for name in names})) == names


def test_one_escaping_name_stays_with_its_student(tmp_path):
    files = {"s01/frogs.py": "a", "s02/frogs.py": "b", "s02/../s01/frogs.py": "c", "../x.py": ""}
    students = contents(write(tmp_path, {"a.zip": zipped(files)}) / "a.zip")
    assert {key: value[2] for key, value in students.items()} == {
        "s01": {"frogs.py": b"a"},
        "s02": {"frogs.py": b"b", "s01/frogs.py": b"c"},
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
