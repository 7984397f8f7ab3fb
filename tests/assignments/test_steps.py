"""The names of steps, and what verify and release demand of them."""

import pytest

from autograder.authoring.verify import verify
from autograder.model.errors import LabError
from autograder.release.pack import require_passable
from tests.assignments.making import BEGIN, END, HUT, built, graded


def one_step(name, check, points=2):
    return {
        "labs/one/lab.toml": f'title = "One"\n[[steps]]\nname = "{name}"\n',
        "labs/one/README.md": f"# {name}\n{points} points\n",
        "labs/one/test_one.py": "from autograder.checks import *\n"
        f"@step('{name}', points=2)\ndef test_it(student):\n    {check}\n",
        "solutions/one/one.py": f"def {name}(x):\n    {BEGIN}\n    return 2 * x\n    {END}\n",
    }


@pytest.mark.parametrize("name", ["start", "restart", "ask", "answer", "call", "now", "runs"])
def test_a_step_may_have_a_name_of_the_fixtures(tmp_path, name):
    check = f"expect(student.{name}(2) + student.call('{name}', 1)).to_equal(6)"
    lab = built(tmp_path, one_step(name, check))
    assert verify(lab, 1)[0] == []
    assert graded(lab, {"one.py": f"def {name}(x):\n    return x\n"}).steps[0].status == "failed"


def test_the_fixtures_own_method_can_still_be_reached(tmp_path):
    check = "student.fixture.restart({}); expect(student.restart(2)).to_equal(4)"
    assert verify(built(tmp_path, one_step("restart", check)), 1)[0] == []


def test_a_step_that_earns_points_for_doing_nothing_fails_verify(tmp_path):
    [problem] = verify(built(tmp_path, one_step("f", "assert student.f(2) != 5")), 1)[0]
    assert "f earns 2 of 2 points for doing nothing" in problem


def test_so_does_a_part(tmp_path):
    lax = "@step('frame')\ndef test_lax(student):\n    student.start_program()\n"
    lab = built(tmp_path, HUT | {"labs/hut/test_hut.py": HUT["labs/hut/test_hut.py"] + lax})
    assert "frame earns 1 of 4 points for doing nothing" in verify(lab, 1)[0][0]


def test_release_stops_when_the_handouts_points_are_out_of_date(tmp_path):
    lab = built(tmp_path, one_step("f", "assert student.f(2) == 4", points=5))
    with pytest.raises(LabError, match=r'(?s)NOT released.*should say "2 points"'):
        require_passable(lab)


def test_two_steps_cannot_share_a_name(tmp_path):
    settings = HUT["labs/hut/lab.toml"] + '[[steps]]\nname = "frame"\n'
    with pytest.raises(LabError, match="'frame' is taken"):
        built(tmp_path, HUT | {"labs/hut/lab.toml": settings})
