import re
import shlex
from pathlib import Path

import pytest

TUTORIAL = Path(__file__).parents[2] / "docs" / "authoring.md"


def test_the_tutorial_works_as_written(labkit, tmp_path):
    blocks = re.findall(r"(?ms)(?:^`(\S+)`:\n\n)?^```(\w+)\n(.*?)^```", TUTORIAL.read_text())
    said = ""
    for name, kind, text in blocks:
        if kind == "console":
            for line in text.splitlines():
                said += labkit(*shlex.split(line)[2:], cwd=tmp_path).stdout
        else:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
    assert "boat: verified, with the steps after click 2, after click 3." in said
    assert "house: verified (1 right and 1 wrong answers" in said
    assert re.search(r"notice (\d\d) of \1 changes", said)
    assert (tmp_path / "labs/house/pictures/house.png").read_bytes().startswith(b"\x89PNG")
    assert "20, 120, 40" not in (tmp_path / "labs/house/drawings.json").read_text()
    assert "20, 120, 40" in (tmp_path / "solutions/house/drawings.json").read_text()

    (tmp_path / "solutions/house/test_house_hidden.py").unlink()
    holes = labkit("verify", "house", "--mutate", cwd=tmp_path).stdout
    assert (
        "not noticed: line 9, in roof_height: `max(width / 2, 20)` to `max(width / 2, 21)`" in holes
    )


@pytest.mark.parametrize("name", ["random", "My Lab", "../up", "graphics"])
def test_a_name_that_would_not_work_is_refused(labkit, tmp_path, name):
    labkit("new", name, cwd=tmp_path, code=1)
    assert not list(tmp_path.iterdir())


def test_new_never_overwrites_a_lab(labkit, tmp_path):
    (tmp_path / "solutions" / "mine").mkdir(parents=True)
    assert "already exists" in labkit("new", "mine", cwd=tmp_path, code=1).stderr
