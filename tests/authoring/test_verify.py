"""verify must be able to fail: each thing that it promises is broken here in turn."""

import pytest

from autograder.authoring.build import build
from autograder.authoring.skeleton import skeletons_of
from autograder.authoring.verify import verify
from autograder.model.errors import LabError
from autograder.model.lab import load_lab
from tests.frogs import write_lab

SOLUTION = (
    'def f(x):\n    """Double."""\n    ### BEGIN SOLUTION\n    return 2 * x\n    ### END SOLUTION\n'
)
CHECKS = "@step('f', points=2)\ndef test_it(student):\n    expect(student.f(2)).to_equal(4)\n"


@pytest.fixture
def lab(tmp_path):
    lab = write_lab(tmp_path, CHECKS, SOLUTION, "style_points = 1")
    (lab.folder / "README.md").write_text("## f\n2 points\n## Style\n1 point\n")
    build(lab)
    return lab


def test_a_sound_lab_has_no_problems(lab):
    assert verify(load_lab(lab.folder), 1)[0] == []
    assert "2 * x" not in (lab.folder / "tiny.py").read_text()


def test_each_broken_promise_is_reported(lab):
    for name, text in {
        "right/a.py": "def f(x):\n    'Do.'\n    return x\n",
        "wrong/f/b.py": "def f(x):\n    'Do.'\n    return x + 2\n",
        "wrong/f/c.py": "def f(x):\n    return 0\n",
        "wrong/f/d.py": "# Says: banana\ndef f(x):\n    return 0\n",
    }.items():
        (lab.solutions / name).parent.mkdir(parents=True, exist_ok=True)
        (lab.solutions / name).write_text(text)
    (lab.folder / "tiny.py").write_text(SOLUTION)
    (lab.folder / "README.md").write_text("## f\n12 points\n![](gone.png)\n")
    problems = "\n".join(verify(lab, 1)[0])
    for words in [
        "right/a.py (seed 0) loses points on f",
        "wrong/f/b.py (seed 0) is not noticed",
        "wrong/f/c.py (seed 0) loses points on style",
        "wrong/f/d.py (seed 0) should be told 'banana'",
        "tiny.py does not match the solution",
        'should say "2 points"',
        "no heading for the step style",
        "gone.png, which is missing",
    ]:
        assert words in problems


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("### BEGIN SOLUTION", "### begin solution", 3),
        ("### BEGIN SOLUTION", "## BEGIN SOLUTION", 3),
        ("SOLUTION", "SOLUTOIN", 3),
        ("### BEGIN SOLUTION", "", 5),
        ("### END SOLUTION", "", 3),
        ("### END", "### BEGIN", 5),
        ("x\n    ### END", "x  ### END", 4),
    ],
)
def test_a_doubtful_marker_is_an_error(tmp_path, old, new, line):
    with pytest.raises(LabError, match=f"line {line}:"):
        skeletons_of(write_lab(tmp_path, CHECKS, SOLUTION.replace(old, new)))
