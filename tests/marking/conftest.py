import pytest

from tests.marking.art_class import ArtClass


@pytest.fixture
def art(tmp_path, monkeypatch):
    course = ArtClass(tmp_path / "cs101")
    monkeypatch.chdir(course.folder)
    course.grade()
    return course
