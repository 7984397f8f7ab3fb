import os
import stat
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from autograder.grading.handin import Handin, read_work
from tests.grading.samples import RIGHT, write, zipped

MB = 1 << 20


def read(folder, files):
    return read_work(Handin.at(write(folder, files), "s01"))


def test_links_and_pipes_are_never_opened(tmp_path):
    private = write(tmp_path / "private", {"frogs.py": RIGHT, "all.zip": zipped({"a.py": RIGHT})})
    work = write(tmp_path / "s01", {"notes.txt": "mine"})
    (work / "frogs.py").symlink_to(private / "frogs.py")
    (work / "all.zip").symlink_to(private / "all.zip")
    (work / "deeper").symlink_to(private)
    os.mkfifo(work / "pipe.py")
    (tmp_path / "s02").symlink_to(private)
    found = read_work(Handin.at(work, "s01"))
    assert found.files == {"notes.txt": b"mine"}
    assert set(found.unread) == {"frogs.py", "all.zip", "deeper", "pipe.py"}
    assert read_work(Handin.at(tmp_path / "s02", "s02")).files == {}


def test_a_link_in_a_zip_is_left_out(tmp_path):
    link = zipfile.ZipInfo("frogs.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    work = read(tmp_path, {"work.zip": zipped({link: "../frogs.py", "a.txt": "a"})})
    assert (list(work.files), list(work.unread)) == (["work.zip/a.txt"], ["work.zip/frogs.py"])


@pytest.mark.parametrize(
    ("members", "why"),
    [
        ({"../s02/frogs.py": ""}, "outside"),
        ({"a\\..\\..\\frogs.py": ""}, "outside"),
        ({"/tmp/frogs.py": ""}, "outside"),
        ({"C:\\frogs.py": ""}, "outside"),
        ({"zeros": bytes(33 * MB)}, "32 MB"),
        ({str(number): "" for number in range(2000)}, "2000 files"),
        ({"a/" * 200 + "b": ""}, "longer"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_whole(tmp_path, members, why):
    work = read(tmp_path, {"work.zip": zipped({"frogs.py": RIGHT} | members)})
    assert work.files == {}
    assert why in work.unread["work.zip"]


def test_a_zip_whose_size_cannot_be_bounded_is_refused(tmp_path):
    work = read(tmp_path, {"work.zip": zipped({"frogs.py": RIGHT}, zipfile.ZIP_BZIP2)})
    assert "deflate" in work.unread["work.zip"]


def test_zips_within_zips_share_one_limit(tmp_path):
    inner = zipped({"zeros": bytes(7 * MB)})
    work = read(tmp_path, {"work.zip": zipped({f"{number}.zip": inner for number in range(30)})})
    assert sum(map(len, work.files.values())) <= 32 * MB
    assert len(work.unread) == 26


def test_a_zipped_project_is_read_without_its_environment(tmp_path):
    project = {"lab/env/pyvenv.cfg": "", "lab/env/python": bytes(9 * MB), "lab/frogs.py": RIGHT}
    work = read(tmp_path, {"lab.zip": zipped(project, zipfile.ZIP_STORED)})
    assert (work.files, work.unread) == ({"lab.zip/lab/frogs.py": RIGHT}, {})


def test_receipts_and_stamps_are_not_work(tmp_path):
    before = read(tmp_path, {"frogs.py": RIGHT}).digest()
    stamps = dict.fromkeys(["timestamp.txt", "submission_secret.txt", "handin.json"], "later")
    assert read(tmp_path, stamps).digest() == before
    assert read(tmp_path, {"helper.py": ""}).digest() != before


def test_what_was_refused_earlier_is_still_reported():
    assert read_work(Handin("s01", unread=(("a.zip", "Damaged."),))).unread == {"a.zip": "Damaged."}


GOOD = zipped({"frogs.py": b"print('hop')", "a/é.txt": b"a"})


@settings(max_examples=300)
@given(st.dictionaries(st.integers(0, len(GOOD) - 1), st.integers(0, 255), min_size=1, max_size=3))
def test_a_damaged_zip_is_read_or_refused(tmp_path_factory, changes):
    damaged = bytes(changes.get(at, byte) for at, byte in enumerate(GOOD))
    work = read(tmp_path_factory.getbasetemp() / "damaged", {"work.zip": damaged})
    assert set(work.files.values()) <= {b"print('hop')", b"a", b""}
