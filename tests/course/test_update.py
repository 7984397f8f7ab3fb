import json
import shutil

import pytest

from autograder.course.course import load_course
from autograder.files.archives import zip_of
from autograder.model.errors import LabkitError
from autograder.release.pack import release
from autograder.student.update import update
from tests.course.making import append, contents, edit, fetch, new_course, release_frogs
from tests.course.users import unzip


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return new_course(tmp_path, shared=False)


@pytest.fixture
def work(course, tmp_path):
    """The lab, as a student has it after unzipping the first pack."""
    return unzip(release_frogs(course), tmp_path / "home/Documents") / "frogs"


def correct(course):
    lab = course.lab("frogs")
    for path in (lab.solution, lab.skeleton_copy, lab.folder / "frogs.py"):
        edit(path, "four frogs hop", "four frogs leap")
    for name in ("test_frogs.py", "README.md", "sample.py"):
        append(lab.folder / name, "# corrected\n")
    return release_frogs(course)


def test_corrections_arrive_and_edited_files_stay(course, work, capsys):
    for name in ("frogs.py", "sample.py", "frogs_plus.py"):
        (work / name).write_text("# mine\n")
    (course.folder / "labs/frogs/pictures/race.gif").rename(course.folder / "labs/frogs/new.gif")
    assert update(work, correct(course))
    assert {(work / name).read_text() for name in ("frogs.py", "sample.py", "frogs_plus.py")} == {
        "# mine\n"
    }
    for name in ("test_frogs.py", "README.md", "sample.py.new"):
        assert (work / name).read_text().endswith("# corrected\n")
    assert "leap" in (work / "frogs.py.new").read_text()
    assert (work / "new.gif").exists() and not (work / "pictures/race.gif").exists()
    assert "kept your frogs.py" in capsys.readouterr().out
    before = contents(work)
    assert update(work, course.folder / "release/frogs-pack.zip")
    assert contents(work) == before and "up to date" in capsys.readouterr().out


def test_an_untouched_skeleton_is_corrected(course, work):
    fetch(correct(course), work)
    assert "leap" in (work / "frogs.py").read_text()


def test_a_changed_check_is_corrected_and_the_students_copy_is_kept(course, work):
    (work / "test_frogs.py").write_text("# mine\n")
    (work / "test_frogs.py.mine").write_text("# older\n")
    fetch(correct(course), work)
    assert (work / "test_frogs.py").read_text().endswith("# corrected\n")
    assert {path.read_text() for path in work.glob("*.mine")} == {"# mine\n", "# older\n"}


def test_missing_and_damaged_files_come_back(course, work):
    before = contents(work)
    (work / "lab.toml").unlink()
    (work / "release.json").write_text("{")
    assert update(work, course.folder / "release/frogs-pack.zip")
    assert contents(work) == before


def test_an_older_pack_undoes_nothing(course, work, tmp_path):
    first = shutil.copy(course.folder / "release/frogs-pack.zip", tmp_path / "first.zip")
    fetch(correct(course), work)
    before = contents(work)
    assert "newer release" in fetch(first, work)[0]
    assert contents(work) == before


@pytest.mark.parametrize("unpacked", [False, True])
def test_a_newer_pack_is_found_in_downloads_for_a_renamed_folder(course, work, tmp_path, unpacked):
    work = work.rename(work.with_name("Lab 1"))
    (downloads := tmp_path / "home/Downloads").mkdir()
    pack = correct(course)
    unzip(pack, downloads) if unpacked else shutil.copy(pack, downloads / "frogs-pack (1).zip")
    assert update(work / "checks")
    assert (work / "README.md").read_text().endswith("# corrected\n")
    assert not work.with_name("frogs").exists()


def test_another_courses_pack_is_not_taken(course, work, tmp_path, capsys):
    (tmp_path / "other").mkdir()
    other = new_course(tmp_path / "other", shared=False)
    edit(other.folder / "course.toml", '"cs101"', '"cs102"')
    before = contents(work)
    pack = release(other.lab("frogs"), load_course(other.folder), work.parent)
    assert update(work) and "no newer pack" in capsys.readouterr().out
    assert not update(work, pack) and "belongs to the course cs101" in capsys.readouterr().out
    assert contents(work) == before


def test_a_changed_pack_changes_nothing(course, work, tmp_path):
    pack, before = unzip(correct(course), tmp_path), contents(work)
    (pack / "frogs/test_frogs.py").write_text("")
    assert not update(work, pack)
    assert contents(work) == before


def test_a_pack_cannot_write_outside_the_lab(course, work, tmp_path):
    record = json.loads((work / "release.json").read_text())
    record["files"]["../outside.py"] = record["files"]["sample.py"]
    (pack := tmp_path / "bad.zip").write_bytes(zip_of({"a/release.json": json.dumps(record)}))
    with pytest.raises(LabkitError, match="damaged"):
        update(work, pack)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"PK\3\4 cut short", "not a whole zip"), (zip_of({"a.py": b""}), "no released lab")],
)
def test_something_that_is_no_pack_is_refused(tmp_path, data, cause):
    (tmp_path / "pack.zip").write_bytes(data)
    with pytest.raises(LabkitError, match=cause):
        update(tmp_path, tmp_path / "pack.zip")


@pytest.mark.parametrize("place", [".", "labs", "labs/frogs"])
def test_the_instructors_own_lab_is_never_updated(course, place):
    with pytest.raises(LabkitError, match="instructor's"):
        update(course.folder / place, release_frogs(course))


def test_a_pack_from_a_newer_labkit_has_its_edition_installed(course, work, tmp_path, monkeypatch):
    correct(course)
    pack = unzip(release_frogs(course), tmp_path / "new")
    edit(pack / "frogs/lab.toml", "title =", "from_the_future = 1\ntitle =")
    installers = []
    monkeypatch.setattr("autograder.student.update._update_kit", installers.append)
    assert not update(work, pack)
    assert installers == [pack / "install.py"]
