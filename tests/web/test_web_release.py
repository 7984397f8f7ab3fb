"""`labkit release --web`, with no browser."""

import re
import shutil
from pathlib import Path

import pytest

from autograder import web
from autograder.model.errors import LabError
from autograder.model.lab import bundled_root, find_lab
from autograder.release.pack import release
from autograder.web import site


@pytest.fixture
def lab(tmp_path):
    for part in ("labs", "solutions"):
        shutil.copytree(bundled_root() / part / "frogs", tmp_path / part / "frogs")
    return find_lab(str(tmp_path / "labs/frogs"))


def test_a_leak_leaves_no_web_folder(lab, labkit, tmp_path):
    shutil.copy(lab.solution, lab.folder / "notes.txt")
    done = labkit("release", lab.folder, "--web", cwd=tmp_path, code=1)
    assert "NOT released" in done.stderr
    assert not list(tmp_path.rglob("*-web"))


def test_the_page_itself_is_looked_through(lab, tmp_path, monkeypatch):
    pack = release(lab, None, tmp_path)
    monkeypatch.setattr(site, "runtime_files", lambda wheel, say: {})
    monkeypatch.setattr(site, "_index_page", lambda *_: lab.solution.read_bytes())
    with pytest.raises(LabError, match=r"NOT written: index\.html"):
        site.write_site(lab, pack, print)
    assert not list(tmp_path.rglob("*-web"))


def test_a_missing_npm_is_explained(labkit, tmp_path):
    nowhere = {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    house = bundled_root() / "examples/labs/house"
    done = labkit("release", house, "--web", cwd=tmp_path, env=nowhere, code=1)
    assert "needs npm" in done.stderr
    assert "Install Node.js" in done.stderr


def test_the_pins_name_no_registry():
    tools = Path(web.__file__).with_name("tools")
    assert '"resolved"' not in (tools / "package-lock.json").read_text()
    for pin in (tools / "requirements.txt").read_text().split():
        assert re.fullmatch(r"[\w-]+==[\d.]+", pin)
