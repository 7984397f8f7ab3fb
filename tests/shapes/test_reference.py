"""Runs the examples of docs/shapes.md. Set UPDATE_PICTURES=1 to draw their pictures again."""

import io
import os
import re
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from autograder.model.limits import Limits
from autograder.model.program import Program
from autograder.report.pictures import png
from autograder.runner import protocol as wire
from autograder.runner.runner import Runner

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = re.findall(
    r"(?s)```python\n(.*?)```\n\n!\[.*?\]\((.*?)\)", (DOCS / "shapes.md").read_text()
)


def test_every_shape_has_an_example():
    exported = (DOCS.parent / "lib" / "graphics_ext" / "__init__.py").read_text()
    names = re.findall(r"graphics_ext\.\w+ import (\w+)", exported)
    assert {Path(picture).stem for _, picture in EXAMPLES} == {name.lower() for name in names}


@pytest.mark.parametrize(("source", "picture"), EXAMPLES, ids=[each[1] for each in EXAMPLES])
def test_an_example_draws_its_picture(source, picture):
    with Runner(secrets=None) as runner:
        session = runner.start(Program("a.py", {"a.py": source.encode()}), Limits(), 0)
        assert session.request(wire.RunFile(None)).outcome == wire.Paused("click")
        drawn = png(session.scene)
        width, height = (size := Image.open(io.BytesIO(drawn)).size)
        click = wire.Input("click", x=width // 2, y=height // 2)
        assert session.request(wire.Resume([click], None)).outcome == wire.Returned()
    if os.environ.get("UPDATE_PICTURES"):
        (DOCS / picture).write_bytes(drawn)
    now, kept = (Image.open(it).convert("L") for it in (io.BytesIO(drawn), DOCS / picture))
    assert kept.size == size
    assert ImageStat.Stat(ImageChops.difference(now, kept)).mean[0] < 2  # fonts vary a little
