"""The labs in examples/ are built, and do what their handouts say."""

import shutil
from pathlib import Path

import pytest
from PIL import Image

from autograder.authoring.build import build
from autograder.authoring.verify import verify
from autograder.model.lab import load_lab
from tests.assignments.making import graded

EXAMPLES = Path(__file__).parents[2] / "examples"
LABS = ["house", "doors", "scene"]


def contents(path):
    """A picture's bytes depend on the fonts and on Pillow, so only its size counts."""
    if path.suffix in (".png", ".gif"):
        with Image.open(path) as picture:
            return picture.size
    return path.read_text("utf-8")


@pytest.mark.parametrize("name", LABS)
def test_its_built_files_are_current_and_it_verifies(name, tmp_path):
    for folder in ("labs", "solutions"):
        shutil.copytree(EXAMPLES / folder / name, tmp_path / folder / name)
    for path in build(load_lab(tmp_path / "labs" / name)):
        assert contents(path) == contents(EXAMPLES / path.relative_to(tmp_path)), path.name
    assert verify(load_lab(tmp_path / "labs" / name), 1)[0] == []


def test_a_scene_waits_for_a_person():
    harbour = (EXAMPLES / "solutions/scene/right/harbour.py").read_text("utf-8")
    result = graded(load_lab(EXAMPLES / "labs/scene"), {"scene.py": harbour})
    assert [step.status for step in result.steps] == ["not marked", "not marked"]
    assert result.crash is None
