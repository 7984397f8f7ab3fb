import os
import stat
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.submissions.work import work_of
from tests.grading.samples import RIGHT, read, tarred, write, zipped

MB = 1 << 20


def test_links_and_pipes_are_never_opened(tmp_path):
    private = write(tmp_path / "private", {"frogs.py": RIGHT, "all.zip": zipped({"a.py": RIGHT})})
    work = write(tmp_path / "s01", {"notes.txt": "mine"})
    (work / "frogs.py").symlink_to(private / "frogs.py")
    (work / "all.zip").symlink_to(private / "all.zip")
    (work / "deeper").symlink_to(private)
    os.mkfifo(work / "pipe.py")
    found = read(work, {})
    assert found.files == {"notes.txt": b"mine"}
    assert set(found.unread) == {"frogs.py", "all.zip", "deeper", "pipe.py"}


def test_a_link_in_a_zip_is_left_out(tmp_path):
    link = zipfile.ZipInfo("frogs.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    work = read(tmp_path, {"work.zip": zipped({link: "../frogs.py", "a.txt": "a"})})
    assert (list(work.files), list(work.unread)) == (["work.zip/a.txt"], ["work.zip/frogs.py"])


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("name", ["../a.py", "..\\..\\a.py", "/a.py", "./a.py"])
def test_no_name_leads_out_of_its_archive(tmp_path, pack, name):
    archive = "w.zip" if pack is zipped else "w.tgz"
    assert read(tmp_path, {archive: pack({name: b"a"})}).files == {f"{archive}/a.py": b"a"}


@pytest.mark.parametrize(
    ("members", "why"),
    [
        (lambda: {"video.mp4": os.urandom(33 * MB)}, "8 MB"),
        (lambda: {f"{number}.txt": "" for number in range(2000)}, "2000 files"),
        (lambda: {"a/" * 200 + "b": ""}, "longer"),
        (lambda: {"/": ""}, ""),
        (lambda: {"frogs.py/inside": ""}, ""),
    ],
    ids=["a video", "too many", "too deep", "a bare slash", "a folder of the same name"],
)
def test_one_bad_member_costs_no_other(tmp_path, members, why):
    data = zipped(members() | {"frogs.py": RIGHT}, zipfile.ZIP_STORED)
    work = read(tmp_path, {"work.zip": data})
    assert RIGHT in work.files.values()
    assert why in " ".join(work.unread.values())


def test_a_damaged_member_costs_no_other(tmp_path):
    data = zipped({"notes.txt": "AAAA", "frogs.py": RIGHT}, zipfile.ZIP_STORED)
    work = read(tmp_path, {"work.zip": data.replace(b"AAAA", b"AABA")})
    assert work.files == {"work.zip/frogs.py": RIGHT}
    assert "damaged" in work.unread["work.zip/notes.txt"]


@pytest.mark.parametrize("ending", ["", ".gz", ".bz2", ".xz"])
def test_a_tar_is_read(tmp_path, ending):
    files = {"./lab/frogs.py": RIGHT, "lab/._frogs.py": b"", "lab/.git/config": b""}
    work = read(tmp_path, {f"w.tar{ending}": tarred(files, f"w:{ending[1:]}")})
    assert (work.files, work.unread) == ({f"w.tar{ending}/lab/frogs.py": RIGHT}, {})


@pytest.mark.parametrize("name", ["work.rar", "work.7z", "work.zip", "work.tar.gz"])
def test_an_archive_that_cannot_be_opened_is_kept(tmp_path, name):
    work = read(tmp_path, {name: b"Rar!"})
    assert (work.files, list(work.unread)) == ({name: b"Rar!"}, [name])


def test_reading_work_again_changes_none_of_its_files(tmp_path):
    files = {
        "a.rar": b"R",
        "Frogs.py": b"1",
        "frogs.py": b"2",
        "a.zip": zipped({"b": "", "b/c": ""}),
    }
    files |= {f"{number}.tgz": tarred({"a": b"a"}) for number in range(12)}
    first = read(tmp_path, files).files
    assert len({name.lower() for name in first}) == len(first)
    assert work_of(first).files == first


def test_a_zip_whose_size_cannot_be_bounded_is_refused(tmp_path):
    work = read(tmp_path, {"work.zip": zipped({"frogs.py": RIGHT}, zipfile.ZIP_BZIP2)})
    assert "deflate" in work.unread["work.zip/frogs.py"]


def test_zips_within_zips_share_one_limit(tmp_path):
    inner = zipped({"zeros": bytes(7 * MB)})
    work = read(tmp_path, {"work.zip": zipped({f"{number}.zip": inner for number in range(30)})})
    assert sum(map(len, work.files.values())) <= 32 * MB
    assert len(work.unread) == 26


def test_a_zipped_project_is_read_without_its_environment(tmp_path):
    project = {"lab/env/pyvenv.cfg": "", "lab/env/bin/python": bytes(9 * MB), "lab/frogs.py": RIGHT}
    work = read(tmp_path, {"lab.zip": zipped(project, zipfile.ZIP_STORED)})
    assert (work.files, work.unread) == ({"lab.zip/lab/frogs.py": RIGHT}, {})


@pytest.mark.parametrize("pack", [dict, lambda files: {"lab.zip": zipped(files)}])
def test_work_inside_an_environment_is_read(tmp_path, pack):
    files = {"lab/pyvenv.cfg": "", "lab/Scripts/activate.py": "", "lab/frogs.py": RIGHT}
    assert list(read(tmp_path, pack(files)).files.values()) == [RIGHT]


def test_receipts_and_stamps_are_not_work(tmp_path):
    before = read(tmp_path, {"frogs.py": RIGHT}).digest()
    stamps = dict.fromkeys(["timestamp.txt", "submission_secret.txt", "handin.json"], "later")
    assert read(tmp_path, stamps).digest() == before
    assert read(tmp_path, {"helper.py": ""}).digest() != before


GOOD = zipped({"frogs.py": b"print('hop')", "a/é.txt": b"a"})


@settings(max_examples=300)
@given(st.dictionaries(st.integers(0, len(GOOD) - 1), st.integers(0, 255), min_size=1, max_size=3))
def test_a_damaged_zip_is_read_or_refused(tmp_path_factory, changes):
    damaged = bytes(changes.get(at, byte) for at, byte in enumerate(GOOD))
    work = read(tmp_path_factory.getbasetemp() / "damaged", {"work.zip": damaged})
    assert set(work.files.values()) <= {b"print('hop')", b"a", b"", damaged}
